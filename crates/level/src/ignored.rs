//! Lists the classes, layers and IntGrid values that do nothing.

use crate::encoding::same_name;
use crate::guess::Ignored;
use crate::infer::{self, Evidence, Hint};
use crate::level::Level;
use crate::map::{Label, LayerKind};
use std::collections::{BTreeMap, BTreeSet};

impl Level {
    /// The classes, layers and IntGrid values that the ready-made rules make nothing of.
    pub fn ignored(&self) -> Vec<Ignored> {
        let (map, plans, settings) = (&self.art.map, &self.art.plans, self.settings());
        let mut counts = BTreeMap::<(&'static str, String), u64>::new();
        let is_told = |label: &Label| {
            infer::mark(label, settings).is_some_and(|it| it.evidence >= Evidence::Role)
        };
        let is_meant = |layer: usize| {
            let (label, plan) = (&map.layers[layer].label, &plans[layer]);
            plan.is_scenery
                || is_told(label)
                || infer::mark(label, settings).is_some_and(|it| it.hint == Hint::NotSolid)
        };
        let acting = self.objects().iter().filter(|it| it.kind.is_some());
        let referred: BTreeSet<_> = acting.flat_map(|it| &it.targets).collect();
        for object in self.objects().iter().filter(|it| it.kind.is_none()) {
            let label = Label {
                name: object.name.clone(),
                class: object.class.clone(),
                properties: object.properties.clone(),
                ..Default::default()
            };
            let is_used = object.ground.is_some()
                || referred.contains(&object.id)
                || object.text().is_some() && object.sort().is_none()
                || settings.format() >= 2
                    && (object.properties.get("light").is_some()
                        || object.sort().is_some_and(|it| same_name(it, "camera")));
            if !is_used && !is_meant(object.layer) && !is_told(&label) {
                let layer = || ("layer", plans[object.layer].info.name.clone());
                *counts
                    .entry(object.sort().map_or_else(layer, |name| ("class", name.to_owned())))
                    .or_default() += 1;
            }
        }
        let has_legend = map.format.has_legend();
        for (index, (layer, plan)) in map.layers.iter().zip(plans).enumerate() {
            let is_idle = plan.info.roles.is_empty() && !layer.has_parallax();
            if has_legend || is_meant(index) || !(layer.kind == LayerKind::Grid || is_idle) {
                continue;
            }
            for (tile, count) in
                layer.tile_uses().into_iter().filter(|(tile, _)| !plan.tiles.contains_key(tile))
            {
                let tile = &map.tiles[tile];
                let key = match tile.value {
                    _ if is_told(&tile.label) => continue,
                    Some(value) if tile.label.name.is_empty() => {
                        ("value", format!("{}#{value}", layer.label.name))
                    }
                    Some(_) => ("value", tile.label.name.clone()),
                    None => ("layer", layer.label.name.clone()),
                };
                *counts.entry(key).or_default() += count;
            }
        }
        counts.into_iter().map(|((sort, name), count)| Ignored { name, sort, count }).collect()
    }
}
