//! Finds the picture for a [`Look`]: the project's, then the level object's, then the engine's.

use pixelpond_geom::{Flip, Point, Rect, Size};
use pixelpond_level::{BakedSprite, Level, stand_ins};
use pixelpond_render::{Animation, Image, Sprite, SpriteSheet};

use super::atlas::{Art, stretched};
use super::look::{Fit, Look};
use super::panels::Panels;

/// A project's sprite.
#[derive(Clone, Debug)]
struct Sheet {
    name: String,
    sheet: SpriteSheet,
    /// What it plays when no tag suits.
    plain: Animation,
    /// In format 2 it stands by its pivot, plays in whole ticks, and may face left.
    baked: Option<BakedSprite>,
}

impl Sheet {
    fn new(name: &str, sheet: &SpriteSheet, baked: Option<BakedSprite>) -> Option<Self> {
        let plain =
            sheet.tags().next().map(|(_, run)| run.clone()).or_else(|| sheet.animation())?;
        Some(Self { name: name.to_owned(), sheet: sheet.clone(), plain, baked })
    }

    fn animation(&self, tag: &str) -> &Animation {
        let mut tags = stand_ins(tag).chain(stand_ins("idle"));
        tags.find_map(|tag| self.sheet.tag(tag)).unwrap_or(&self.plain)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Registry {
    sheets: Vec<Sheet>,
    pub art: Art,
    /// The hero's box may be tuned to any size, whatever the tiles' size.
    hero_art: Art,
    panels: Panels,
}

impl Registry {
    pub fn new(level: &Level) -> Self {
        let settings = level.settings();
        let baked = |name| (settings.format() >= 2).then(|| settings.baked_sprite(name)).flatten();
        Self {
            sheets: level
                .sprites()
                .filter_map(|(name, sheet)| Sheet::new(name, sheet, baked(name)))
                .collect(),
            art: Art::for_tile(level.tile_size().h),
            hero_art: Art::for_tile(level.tuning().size().h.saturating_mul(16) / 14),
            panels: Panels::default(),
        }
    }

    pub fn add(&mut self, name: &str, sheet: &SpriteSheet) {
        if self.sheet(name).is_none() {
            self.sheets.extend(Sheet::new(name, sheet, None));
        }
    }

    fn sheet(&self, name: &str) -> Option<&Sheet> {
        self.sheets.iter().find(|sheet| sheet.name.eq_ignore_ascii_case(name))
    }

    /// Whether the engine's own art is what `look` shows.
    pub fn is_default(&self, level: &Level, look: Look<'_>) -> bool {
        self.sheet(look.name).is_none() && object_picture(level, look).is_none()
    }

    pub fn is_placed(&self, level: &Level, look: Look<'_>) -> bool {
        self.sheet(look.name).is_none() && object_picture(level, look).is_some()
    }

    pub fn sprite(&mut self, level: &Level, look: Look<'_>, rect: Rect, tick: u64) -> Sprite {
        let art = if look.name.eq_ignore_ascii_case("hero") { self.hero_art } else { self.art };
        self.sprite_in(art, level, look, rect, tick)
    }

    pub fn sprite_in(
        &mut self,
        art: Art,
        level: &Level,
        look: Look<'_>,
        rect: Rect,
        tick: u64,
    ) -> Sprite {
        let age = look.age.unwrap_or(tick);
        let baked = self.sheet(look.name).and_then(|sheet| sheet.baked.as_ref());
        if let Some(baked) = baked.filter(|_| look.fit == Fit::Standing) {
            let facing = if look.mirrored { -1 } else { 1 };
            return baked.clip(look.tag).pose(age, rect.bottom_center(), facing).sprite();
        }
        let is_flipped = look.mirrored != baked.is_some_and(|baked| baked.facing() < 0);
        let mut sprite = if let Some(sheet) = self.sheet(look.name) {
            let image = sheet.animation(look.tag).image_at(age).clone();
            self.fitted(&image, image.size(), look.fit, rect)
        } else if let Some((picture, home)) = object_picture(level, look) {
            let mut sprite = picture.clone();
            sprite.position += match look.fit {
                Fit::Standing => rect.bottom_center() - home.bottom_center(),
                _ => rect.center() - home.center(),
            };
            sprite
        } else if let Some(animation) = art.find(look.name, look.tag) {
            let image = animation.image_at(age);
            self.fitted(image, art.size_of(image), look.fit, rect)
        } else {
            stretched(art.placeholder(), rect)
        };
        if is_flipped {
            let flip = sprite.transform.flip;
            sprite.flip(Flip { horizontal: !flip.horizontal, ..flip });
        }
        sprite
    }

    fn fitted(&mut self, image: &Image, size: Size, fit: Fit, rect: Rect) -> Sprite {
        // Halving the room that is left over keeps a mirrored sprite over the same box.
        let spare = Point::new(rect.w.saturating_sub(size.w), rect.h.saturating_sub(size.h));
        let at = |down: i32| Rect::at(rect.position() + Point::new(spare.x / 2, down), size);
        match fit {
            Fit::Standing => stretched(image, at(spare.y)),
            Fit::Centered => stretched(image, at(spare.y / 2)),
            Fit::Repeated | Fit::Sliced if size != rect.size() => {
                let panel = self.panels.get(image, size, rect.size(), fit == Fit::Sliced);
                stretched(panel.unwrap_or(image), rect)
            }
            _ => stretched(image, rect),
        }
    }
}

/// The picture that the level gives the object, and the object's box there.
fn object_picture<'a>(level: &'a Level, look: Look<'_>) -> Option<(&'a Sprite, Rect)> {
    let object = level.objects().get(look.object?)?;
    Some((object.picture()?, object.rect))
}
