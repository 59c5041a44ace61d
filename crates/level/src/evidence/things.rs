//! Tells a thing by an everyday name, or by what it has: a patrol path, health, many copies in the air.

use super::lexicon::{self, Notion};
use super::parts::{Id, thing};
use super::sketch::{Plane, SIDES};
use super::{Review, guessed};
use crate::encoding::{folded, same_name};
use crate::error::quoted;
use crate::infer::{self, Evidence, Hint, Mark};
use crate::map::{LayerKind, Object};
use crate::meaning::Meaning;
use crate::object::Kind;
use crate::properties::{Properties, Value};
use crate::shape::{Outline, Shape};
use pixelpond_geom::{Rect, Size};
use pixelpond_physics::Role;
use std::collections::BTreeSet;

const HAZARD: Hint = Hint::Is(Meaning::Terrain(Role::Hazard));
/// Fewer copies than this say nothing.
pub(super) const MANY: usize = 4;
/// How many tiles above a floor a prize may hang.
pub(super) const REACH_TILES: i32 = 6;

impl Review<'_> {
    /// All that may say what it is, from the firmest.
    pub(super) fn names(&self, id: Id) -> Vec<&str> {
        let mut names = Vec::new();
        for label in self.labels(id) {
            let says_sort = |key: &str| {
                let key: String = folded(key).collect();
                key.ends_with("type") || ["kind", "tag", "image"].contains(&&*key)
            };
            let described = label.properties.iter().filter(|(key, _)| says_sort(key));
            names.extend([&*label.class, &label.name]);
            names.extend(described.filter_map(|(_, value)| value.as_text()));
            names.extend(label.tags.iter().map(String::as_str));
        }
        names.retain(|name| name.contains(char::is_alphabetic));
        if names.is_empty() {
            names.push(self.layer_name(id.layer));
        }
        names
    }

    /// The parts in doubt, but for those that another object or a script refers to.
    fn strangers(&self) -> Vec<Id> {
        let (mut referred, mut texts) = (BTreeSet::new(), Vec::new());
        for (name, value) in self.map.labels().flat_map(|label| label.properties.iter()) {
            value.each_leaf(&mut |leaf| {
                referred.extend(if let Value::Object(id) = leaf { Some(*id) } else { None })
            });
            texts.extend(value.as_text().filter(|_| name.starts_with("on_")));
        }
        texts.extend(self.settings.scripts([].into_iter()).map(|script| &*script.text));
        let quotations: BTreeSet<String> = (texts.iter())
            .flat_map(|text| text.split('"').skip(1).step_by(2).map(|it| folded(it).collect()))
            .collect();
        let is_used = |object: &Object| {
            let is_quoted = |name: &String| {
                !name.is_empty() && quotations.contains(&folded(name).collect::<String>())
            };
            referred.contains(&object.id)
                || [&object.label.name, &object.label.class].into_iter().any(is_quoted)
        };
        self.parts()
            .filter(|&id| self.is_in_doubt(id) && !self.object(id).is_some_and(is_used))
            .collect()
    }

    pub(super) fn read_names(&mut self) {
        self.free_entities();
        let enemies: Vec<_> = self
            .of_kind(Kind::Enemy)
            .into_iter()
            .filter_map(|id| self.rect(id))
            .take(1024)
            .collect();
        for (subject, parts) in self.grouped(self.strangers().into_iter()) {
            // Objects of one class may still differ in their names or types.
            let mut sorts = std::collections::BTreeMap::<_, Vec<_>>::new();
            for id in parts {
                sorts
                    .entry((
                        self.names(id),
                        self.hint(id).and_then(Hint::meaning).map(Meaning::name),
                    ))
                    .or_default()
                    .push(id);
            }
            for parts in sorts.into_values().collect::<Vec<_>>() {
                self.read_name_of(&parts, &subject, &enemies);
            }
        }
    }

    /// `collision = true` on an object that names its own sprite is for another engine's sensors.
    fn free_entities(&mut self) {
        let is_entity = |&id: &Id| {
            self.is_solid(id)
                && self.mark(id).is_some_and(|mark| mark.evidence == Evidence::Property)
                && !self.is_stated(id)
                && self.object(id).is_some_and(|it| it.label.properties.text("image").is_some())
        };
        for (subject, parts) in self.grouped(self.parts().filter(is_entity)) {
            self.decide(
                &parts,
                subject,
                None,
                "it names a sprite of its own, which no ground does",
            );
            parts
                .iter()
                .for_each(|id| self.draft.censuses[id.layer].members[id.member].mark = None);
        }
    }

    fn read_name_of(&mut self, parts: &[Id], subject: &str, enemies: &[Rect]) {
        let (id, subject) = (parts[0], subject.to_owned());
        let (held, is_object) = (self.hint(id), self.object(id).is_some());
        // A layer of spikes or of exits says more than a name does.
        let is_open = held.is_none_or(|hint| {
            hint.is_solid()
                || matches!(hint, Hint::Item | Hint::Spawn)
                || hint == super::parts::ONE_WAY
                || hint == thing(Kind::Pickup)
        });
        if !is_open
            || self.member(id).value.is_none() && self.census(id.layer).kind == LayerKind::Grid
        {
            return;
        }
        let named =
            self.names(id).into_iter().find_map(|it| Some((it.to_owned(), lexicon::read(it)?)));
        let Some((name, notion)) = named else { return self.read_file_name(parts, subject) };
        let is_by_layer = self.own_name(id).is_none() && name == self.layer_name(id.layer);
        // A tile layer called `Stars` or `Birds` is most likely a backdrop.
        if is_by_layer && (held.is_some() || !is_object && notion != Notion::Harm) {
            return;
        }
        let subject = if is_by_layer { self.layer_subject(id.layer) } else { subject };
        let names = |what: &str| format!("{} names {what}", quoted(&name));
        let is_value = self.member(id).value.is_some();
        let mut decide = |hint, what| self.decide(parts, subject.clone(), Some(hint), &names(what));
        match notion {
            Notion::Harm => decide(HAZARD, "something harmful"),
            _ if is_value => {}
            Notion::Prize if held != Some(thing(Kind::Pickup)) => {
                decide(thing(Kind::Pickup), "a prize")
            }
            Notion::Spring => decide(thing(Kind::Spring), "something that throws the hero"),
            Notion::Creature | Notion::Flyer
                if lexicon::mentions(&name, Notion::Route) && is_object =>
            {
                self.patrol(parts, subject, enemies, &names("where an enemy walks"))
            }
            Notion::Creature | Notion::Flyer => decide(thing(Kind::Enemy), "a creature"),
            Notion::AirJump => self.give(parts, subject, &name, "air_jumps", Value::Int(1)),
            Notion::WallJump => self.give(parts, subject, &name, "wall_jump", Value::Bool(true)),
            Notion::Dash if is_object => {
                self.give(parts, subject, &name, "dash", Value::Bool(true))
            }
            _ => {}
        }
    }

    /// In a collection of images, each tile has a file of its own, such as `spikes.png`.
    fn read_file_name(&mut self, parts: &[Id], subject: String) {
        let id = parts[0];
        let Some(name) = self.tile(id).and_then(|tile| tile.file_name.clone()) else { return };
        let is_named_ground = self.census(id.layer).mark.is_some() && self.mark(id).is_some();
        let hint = infer::read_name(&name).or(match lexicon::read(&name) {
            Some(Notion::Prize) if self.object(id).is_some() => Some(thing(Kind::Pickup)),
            Some(Notion::Creature | Notion::Flyer) => Some(thing(Kind::Enemy)),
            _ => None,
        });
        let fits = |hint: &Hint| match hint.meaning() {
            Some(Meaning::Terrain(Role::Hazard | Role::Ladder)) => true,
            Some(Meaning::Object(Kind::Pickup | Kind::Enemy | Kind::Spring)) => !is_named_ground,
            _ => false,
        };
        if let Some(hint) = hint.filter(fits).filter(|_| self.own_name(id).is_none()) {
            self.decide(
                parts,
                subject,
                Some(hint),
                &format!("its picture is called {}", quoted(&name)),
            );
        }
    }

    fn give(&mut self, parts: &[Id], subject: String, class: &str, field: &str, value: Value) {
        let evidence = format!("{} names a move", quoted(class));
        self.note(subject, &format!("gives {field} = {value}"), &evidence);
        let tuning = Value::Table(Properties::from_iter([(field, value)]));
        self.put(parts, Some(actor(class, [("tuning", tuning)], &evidence)));
    }

    /// An enemy for each beat that has none. A box is walked from end to end.
    fn patrol(&mut self, parts: &[Id], subject: String, enemies: &[Rect], evidence: &str) {
        let is_vacant = |id: &Id| {
            let beat = self.rect(*id).unwrap_or_default().grown(1, self.map.tile_size.h);
            !enemies.iter().any(|enemy| enemy.overlaps(beat))
        };
        let (parts, tile): (Vec<_>, _) =
            (parts.iter().copied().filter(is_vacant).collect(), self.map.tile_size);
        for &id in &parts {
            let Some(Object { shape, label, picture: None, .. }) = self.object_mut(id) else {
                continue;
            };
            let beat = shape.figure().bounds();
            let side = beat.h.clamp(tile.h, 2 * tile.h);
            if shape.outline == Outline::Rectangle && beat.w > side {
                *shape = Shape::rectangle(Rect::new(beat.x, beat.bottom() - side, side, side));
                let tiles = f64::from(beat.w - side) / f64::from(tile.w);
                label.properties = label.properties.with("move_x", Value::Float(tiles));
            }
        }
        if !parts.is_empty() {
            self.decide(&parts, subject, Some(thing(Kind::Enemy)), evidence);
        }
    }

    /// For things that no name has told, and once the ground is known.
    pub(super) fn read_traits(&mut self) {
        let (solid, floor) = (self.solid_plane(), self.floor_plane());
        let is_free = |&id: &Id| {
            self.mark(id).is_none()
                && (self.object(id).is_some() || self.is_marker_layer(id.layer))
                && self.names(id).into_iter().all(|name| {
                    let is_idle = |notion| lexicon::mentions(name, notion);
                    ![Notion::Prop, Notion::Marker, Notion::Route].into_iter().any(is_idle)
                })
        };
        for (subject, parts) in self.grouped(self.strangers().into_iter().filter(is_free)) {
            if let Some((kind, evidence)) = parts.iter().find_map(|&id| self.sign_of_life(id)) {
                self.decide(&parts, subject, Some(thing(kind)), &evidence);
            } else if self.hang_like_prizes(&parts, &solid, &floor) {
                let evidence = "many small copies of it hang in the air";
                self.decide(&parts, subject, Some(thing(Kind::Pickup)), evidence);
            }
        }
        self.let_flyers_fly(&floor);
    }

    fn sign_of_life(&self, id: Id) -> Option<(Kind, String)> {
        let (Size { w, h }, tile) = (self.rect(id)?.size(), self.map.tile_size.h);
        let (mut path, mut health) = (None, None);
        for (key, value) in self.labels(id).flat_map(|label| label.properties.iter()) {
            let mut has_stops = false;
            value
                .each_leaf(&mut |it| has_stops |= matches!(it, Value::Point(_) | Value::Object(_)));
            if has_stops && lexicon::mentions(key, Notion::Route) {
                path = Some(key);
            }
            let is_health = ["health", "hp", "max_health", "max_hp", "hit_points", "life"]
                .iter()
                .any(|it| same_name(it, key));
            if is_health && value.as_float().is_some_and(|amount| amount > 0.0) {
                health = Some(key);
            }
        }
        let has = |what: &str, key| format!("it has {what}, {}", quoted(key));
        match (path, health) {
            (Some(key), None) if w >= 2 * h => {
                Some((Kind::MovingPlatform, has("a flat shape and a path", key)))
            }
            _ if w.max(h) > 6 * tile => None,
            (Some(key), _) => Some((Kind::Enemy, has("a path", key))),
            (_, key) => Some((Kind::Enemy, has("health", key?))),
        }
    }

    fn hang_like_prizes(&self, parts: &[Id], solid: &Plane, floor: &Plane) -> bool {
        let is_plain = |&id: &Id| {
            let has_text =
                |(_, value): (_, &Value)| value.as_text().is_some_and(|it| it.contains(' '));
            let mut properties = self.labels(id).flat_map(|label| label.properties.iter());
            match self.tile(id) {
                Some(_) => !properties.any(has_text),
                None => {
                    properties.next().is_none()
                        && self.own_name(id).is_some()
                        && !self.member(id).is_path
                }
            }
        };
        let (tile, sketch) = (self.map.tile_size.h, &self.sketch);
        let mut rects: Vec<_> = parts.iter().flat_map(|&id| self.rects(id)).collect();
        rects.retain(|rect| sketch.index(rect.center()).is_some());
        // With no picture to show a coin, copies that touch are more likely blocks.
        let blocks = sketch.plane(parts.iter().copied().filter(|&id| self.tile(id).is_none()));
        let hangs = |rect: &&Rect| {
            let is_apart = |cell| {
                rect.w > tile || SIDES.iter().all(|&(x, y)| !sketch.has(&blocks, cell, x, y))
            };
            let is_clear = |cell| {
                SIDES.iter().chain(&[(0, 0)]).all(|&(x, y)| !sketch.has(solid, cell, x, y) || y > 0)
            };
            rect.w.max(rect.h) <= 2 * tile
                && sketch.index(rect.center()).is_some_and(|cell| is_clear(cell) && is_apart(cell))
                && sketch.drop(floor, **rect, REACH_TILES).is_some_and(|tiles| tiles > 0)
        };
        let hanging = rects.iter().filter(hangs).count();
        parts.iter().all(is_plain) && hanging >= MANY.max(rects.len() / 2)
    }

    fn let_flyers_fly(&mut self, floor: &Plane) {
        let flies = |&id: &Id| {
            let is_aloft = |rect| {
                self.sketch.index(Rect::center(rect)).is_some()
                    && self.sketch.drop(floor, rect, 1).is_none()
            };
            self.mark(id).is_some_and(|mark| mark.is_guessed)
                && self.own_name(id).and_then(lexicon::read) == Some(Notion::Flyer)
                && self.rect(id).is_some_and(is_aloft)
        };
        for (subject, parts) in self.grouped(self.of_kind(Kind::Enemy).into_iter().filter(flies)) {
            let (text, evidence) =
                (|it: &str| Value::Text(it.to_owned()), "it is a winged creature in mid-air");
            let keys = [
                ("move", text("fly")),
                ("sight", Value::Int(0)),
                ("direction", text("left")),
                ("health", Value::Int(1)),
                ("damage", Value::Int(1)),
                ("stompable", Value::Bool(true)),
            ];
            let class = self.own_name(parts[0]).unwrap_or_default().to_owned();
            self.put(&parts, Some(actor(&class, keys, evidence)));
            self.note(subject, "flies", evidence);
        }
    }

    /// A prize that is inside the ground, or that lies unseen on another, is none.
    pub(super) fn drop_misplaced(&mut self) {
        let (solid, pickups) = (self.solid_plane(), self.of_kind(Kind::Pickup));
        let is_seen = |id: &Id| self.map.layers[id.layer].is_visible();
        let objects = self
            .sketch
            .plane(pickups.iter().copied().filter(|id| is_seen(id) || self.object(*id).is_some()));
        let inherited = pickups.iter().copied().filter(|&id| self.is_in_doubt(id));
        let mut dropped = Vec::new();
        for (subject, parts) in self.grouped(inherited) {
            let is_twin = |id: &Id| !is_seen(id) && self.object(*id).is_none();
            let (buried, all) = super::sketch::share(self.sketch.all_cells(&parts), &solid);
            let (doubled, _) = super::sketch::share(self.sketch.all_cells(&parts), &objects);
            if all > 0 && buried == all {
                dropped.push((parts, subject, "each one is inside the ground"));
            } else if all > 0 && doubled == all && parts.iter().all(is_twin) {
                dropped.push((parts, subject, "it is hidden, and only repeats other pickups"));
            }
        }
        for (parts, subject, evidence) in dropped {
            self.decide(&parts, subject, None, evidence);
        }
    }
}

/// The mark that `[actors.class]` with these keys would give.
fn actor<'a>(
    class: &str,
    keys: impl IntoIterator<Item = (&'a str, Value)>,
    evidence: &str,
) -> Mark {
    let (actor_class, properties) = (Some(class.to_owned()), keys.into_iter().collect());
    Mark { actor_class, properties, ..guessed(thing(Kind::Actor), evidence) }
}
