//! Where a project's levels lie, and which of them are joined.

use crate::encoding::same_name;
use crate::error::{Error, Result, quoted, suggestion};
use crate::files::Files;
use crate::shape::pixel;
use crate::tree::Element;
use pixelpond_geom::Rect;
use std::path::PathBuf;

/// One level's entry in the project file.
pub(super) struct Site<'a> {
    pub element: Element<'a>,
    pub name: String,
    pub bounds: Rect,
    world: usize,
    depth: i32,
    is_linear: bool,
}

impl Site<'_> {
    /// The level's own file, if the project keeps it apart.
    pub fn external(&self, files: &mut Files) -> Result<Option<(PathBuf, String)>> {
        let blame = |cause| self.element.error(cause);
        let written = self.element.text("externalRelPath");
        let written = written.filter(|_| !self.element.has("layerInstances"));
        written.map(|path| files.find_text(self.element.path(), path, "level", &blame)).transpose()
    }
}

pub(super) struct Worlds<'a> {
    /// Never empty.
    pub sites: Vec<Site<'a>>,
}

impl<'a> Worlds<'a> {
    pub fn read(root: Element<'a>) -> Result<Self> {
        let (mut sites, mut names) = (Vec::new(), std::collections::BTreeSet::new());
        for (index, world) in [root].into_iter().chain(root.list("worlds")).enumerate() {
            let layout = world.text("worldLayout").unwrap_or("Linear");
            let is_linear = layout.starts_with("Linear");
            for element in world.list("levels") {
                let mut name = element.string("identifier");
                if !names.insert(name.clone()) {
                    name = format!("{}/{name}", world.string("identifier"));
                }
                let place = |error: Error| error.within(format!("level {}", quoted(&name)));
                let bounds = bounds(element, is_linear).map_err(place)?;
                let depth = element.pixels("worldDepth")?.map_or(0, pixel);
                sites.push(Site { element, name, bounds, world: index, depth, is_linear });
            }
        }
        if sites.is_empty() {
            return Err(root.error("the project has no level").with_fix("add one in LDtk"));
        }
        Ok(Self { sites })
    }

    pub fn find(&self, name: &str, root: Element) -> Result<usize> {
        let by = |fits: &dyn Fn(&Site) -> bool| self.sites.iter().position(fits);
        by(&|site| site.name == name)
            .or_else(|| by(&|site| same_name(&site.name, name)))
            .or_else(|| by(&|site| site.element.text("iid") == Some(name)))
            .ok_or_else(|| {
                let names: Vec<_> = self.sites.iter().map(|site| site.name.as_str()).collect();
                Error::new(root.path(), format!("it has no level {}", quoted(name)))
                    .with_fix(suggestion(name, &names))
            })
    }

    /// The levels that can be walked to from `chosen`, itself included, in the project's order.
    pub fn joined_to(&self, chosen: usize) -> Vec<&Site<'a>> {
        let plane = |site: &Site| (!site.is_linear).then_some((site.world, site.depth));
        let is_joined = crate::room::joined(self.sites.len(), chosen, |index| {
            let site = &self.sites[index];
            plane(site).filter(|_| plane(site) == plane(&self.sites[chosen])).map(|_| site.bounds)
        });
        self.sites.iter().zip(is_joined).filter_map(|(site, is)| is.then_some(site)).collect()
    }

    /// The level that follows in a linear layout, or after a stage that is played by itself.
    pub fn after(&self, chosen: usize, is_stage: bool) -> Option<String> {
        let (site, next) = (&self.sites[chosen], self.sites.get(chosen + 1)?);
        ((site.is_linear || is_stage) && next.world == site.world).then(|| next.name.clone())
    }
}

fn bounds(level: Element, is_linear: bool) -> Result<Rect> {
    let edges = |start: &str, length: &str| {
        // A linear layout has no coordinates, and writes -1 for them.
        let first = level.pixels(start)?.filter(|_| !is_linear).unwrap_or(0.0);
        let count = f64::from(level.required(length)?);
        level.in_reach(length, first + count)?;
        if count == 0.0 {
            return Err(level.error(format!("{} is 0", quoted(length))));
        }
        Ok((pixel(first), pixel(count)))
    };
    let ((x, w), (y, h)) = (edges("worldX", "pxWid")?, edges("worldY", "pxHei")?);
    Ok(Rect::new(x, y, w, h))
}
