//! What [`Rules::draw`](crate::Rules::draw) calls to put things on the stage.

use std::fmt::Display;

use pixelpond_geom::{Fixed, Point, Rect, Size, Vector};
use pixelpond_level::{Level, Pose};
use pixelpond_render::{Blend, Block, Color, Image, Sprite, SpriteSheet, TextStyle};

use super::atlas::{Art, stretched};
use super::hud::plain_style;
use super::{Look, Stage};
use crate::Status;

/// How long the hero crouches after a landing, in ticks.
const LANDING: u64 = 6;
/// The tint of a dimmed reflection.
const MIRRORED: Color = Color::rgba(200, 215, 255, 105);
/// Longer lines are cut short, to bound what one call can cost.
const LONGEST_LINE: u32 = 1 << 15;

/// What the hero has been doing, as far as [`Status`] tells.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HeroAnimation {
    state: &'static str,
    since: u64,
    landed: bool,
    faces_left: bool,
}

impl HeroAnimation {
    pub fn restart(&mut self, status: &Status, tick: u64) {
        // With no past to go by, the level's own clock keeps loops moving.
        *self = Self {
            state: status.state,
            faces_left: self.faces_left && tick > 0,
            ..Self::default()
        };
        self.note(status, tick);
    }

    pub fn note(&mut self, status: &Status, tick: u64) {
        if self.state != status.state {
            let landed = self.state == "fall" && status.state == "idle";
            (self.state, self.since, self.landed) = (status.state, tick, landed);
        }
        if status.velocity.x != Fixed::ZERO {
            self.faces_left = status.velocity.x < Fixed::ZERO;
        }
    }
}

impl Stage {
    /// Draws a sprite for the thing whose box is `rect`, and returns it for you to adjust.
    ///
    /// The picture is the first of: the project's `[sprites]` entry of that name; one given to
    /// [`add_sheet`](Self::add_sheet); the [object](Look::object)'s own; and the engine's, scaled to
    /// the level's tiles. A name that has none is drawn as a plain square.
    ///
    /// | The engine's | Tags |
    /// |---|---|
    /// | `hero` | `idle`, `run`, `jump`, `fall`, `land`, `climb`, `swim`, `slide`, `dash`, `spawn`, `dying`, `won` |
    /// | `cube` | `follow`, `flown`, `fixed` |
    /// | `checkpoint`, `switch`, `plate`, `laser` | `off`, `on` |
    /// | `key`, `lock`, `gate` | `gold`, `blue`, `green`, `pink`; for a gate also `plain` |
    /// | `spring` | `idle`, `bounce` |
    /// | `crumble` | `idle`, `shake` |
    /// | `exit`, `pickup`, `square`, `sign`, `enemy`, `platform`, `moving_spikes`, `rocket`, `rocket_pad`, `explosion`, `glow` | |
    pub fn sprite<'a>(&mut self, look: impl Into<Look<'a>>, rect: Rect) -> &mut Sprite {
        let sprite = self.registry.sprite(&self.level, look.into(), rect, self.scene.tick);
        self.add(sprite, rect == self.follower.subject)
    }

    /// Draws the `hero` sprite in the status's state, facing the way that it last moved.
    pub fn hero(&mut self, status: &Status) -> &mut Sprite {
        self.sprite(self.hero_look(status), status.body)
    }

    /// What [`hero`](Self::hero) draws, for you to change first.
    pub fn hero_look(&self, status: &Status) -> Look<'static> {
        let HeroAnimation { state, since, landed, faces_left } = self.hero;
        let age = if state == status.state { self.scene.tick.saturating_sub(since) } else { 0 };
        let (tag, age) = match status.state {
            // A level opens with its hero there, which a picture of tick 0 should show.
            "spawn" if since == 0 => ("idle", age),
            "idle" if landed && age < LANDING => ("land", age),
            "climb" if status.velocity == Vector::ZERO => ("climb", 0),
            state => (state, age),
        };
        Look::new("hero").tag(tag).age(age).mirrored(faces_left)
    }

    /// Gives `name` a picture, unless it already has one from the project or from an earlier call.
    /// So it may be called in every `draw`.
    pub fn add_sheet(&mut self, name: &str, sheet: &SpriteSheet) {
        self.registry.add(name, sheet);
    }

    /// Draws a picture as it is, with its top left at `position`.
    pub fn image(&mut self, image: &Image, position: impl Into<Point>) -> &mut Sprite {
        let sprite = Sprite::new(image, position);
        let followed = sprite.bounds().contains_rect(self.follower.subject)
            && sprite.bounds().bottom() == self.follower.subject.bottom();
        self.add(sprite, followed)
    }

    /// Draws a frame of a [`BakedSprite`](pixelpond_level::BakedSprite), on just the pixels that it
    /// hits with.
    pub fn pose(&mut self, pose: Pose<'_>) -> &mut Sprite {
        let body = self.interpolation.open.as_ref().map(|span| span.body);
        self.add(pose.sprite(), body == Some(self.follower.subject))
    }

    /// Says that the sprites which follow are of one thing, whose box is `body`. Between two ticks
    /// they then move as the thing with this `id` has, whatever else comes or goes.
    pub fn begin_actor(&mut self, id: u64, body: Rect) {
        self.interpolation.begin_actor(id, body, self.scene.sprites_mut().len());
    }

    /// Ends what [`begin_actor`](Self::begin_actor) began. So does the next call of that.
    pub fn end_actor(&mut self) {
        self.interpolation.end_actor(self.scene.sprites_mut().len());
    }

    /// Turns what has been drawn since [`begin_actor`](Self::begin_actor) white, as for a hit. On a
    /// [calm](Self::set_calm) stage it only reddens.
    pub fn flash(&mut self) {
        let Some(first) = self.interpolation.open.as_ref().map(|span| span.sprites.start) else {
            return;
        };
        let tick = self.scene.tick;
        for sprite in self.scene.sprites_mut().iter_mut().skip(first) {
            if self.is_calm {
                sprite.tint = sprite.tint.tinted(Color::rgb(255, 170, 170));
            } else if sprite.blend == Blend::Normal
                && let Some(white) = self.silhouettes.of(sprite.image_at(tick))
            {
                let old = std::mem::replace(sprite, Sprite::new(white, sprite.position));
                (sprite.z, sprite.transform, sprite.tint.a) = (old.z, old.transform, old.tint.a);
            }
        }
    }

    /// Has what has been drawn since [`begin_actor`](Self::begin_actor) show only faintly in
    /// reflections, so that a player does not dive for the image of a gem.
    pub fn dim_reflection(&mut self) {
        let Some(first) = self.interpolation.open.as_ref().map(|span| span.sprites.start) else {
            return;
        };
        for index in first..self.scene.sprites_mut().len() {
            let image = &mut self.scene.sprites_mut()[index];
            if image.blend == Blend::Normal {
                let real = image.clone();
                image.tint = image.tint.tinted(MIRRORED);
                self.scene.add_sprite(real).reflects = false;
            }
        }
    }

    /// Draws a box of one colour.
    pub fn fill(&mut self, rect: Rect, color: Color) -> &mut Sprite {
        let mut sprite = stretched(&self.white, rect);
        sprite.tint = color;
        self.add(sprite, rect == self.follower.subject)
    }

    /// Draws a line one pixel thick, with both its ends.
    pub fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, color: Color) {
        let (from, to) = (from.into(), to.into());
        let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
        let pixel = |step: u32| {
            let along = |from: i32, to: i32| {
                let (span, steps) = (i64::from(to) - i64::from(from), i64::from(steps.max(1)));
                (i64::from(from) + (2 * span * i64::from(step) + steps).div_euclid(2 * steps))
                    as i32
            };
            Rect::new(along(from.x, to.x), along(from.y, to.y), 1, 1)
        };
        let mut run = pixel(0);
        for next in (1..=steps.min(LONGEST_LINE)).map(pixel) {
            let joined = run.union(next);
            if joined.w > 1 && joined.h > 1 {
                self.block(run, color);
                run = next;
            } else {
                run = joined;
            }
        }
        self.block(run, color);
    }

    /// Draws a halo of light, `width` pixels across, behind the sprites that follow.
    pub fn glow(&mut self, center: impl Into<Point>, width: i32, color: Color) -> &mut Sprite {
        let halo = Art::for_tile(16).find("glow", "").map_or(&self.white, |it| it.image_at(0));
        let mut sprite = stretched(halo, Rect::around(center.into(), Size::new(width, width)));
        (sprite.tint, sprite.blend) = (color, Blend::Add);
        self.add(sprite, false)
    }

    /// Writes over the world, centred just above `at`. It is not reflected, and
    /// [`Content::World`](pixelpond_render::Content::World) leaves it out.
    pub fn text(&mut self, text: impl Display, at: impl Into<Point>) {
        self.hud.label(text, at.into());
    }

    /// As [`text`](Self::text), wrapped in a bubble that points at `at` and stays on screen.
    pub fn bubble(&mut self, text: &str, at: impl Into<Point>) {
        self.hud.bubble(text, at.into(), self.view().size);
    }

    /// The screen's size in the HUD's pixels, which are as large as keeps it about 216 high.
    pub fn hud_size(&self) -> Size {
        let size = self.view().size;
        Size::new(size.w / self.hud.scale, size.h / self.hud.scale)
    }

    /// Writes on the HUD from a top left corner. Pass `format_args!` to allocate nothing.
    ///
    /// All text is in the project's font and the player's [language](Self::language), and `{jump}` in
    /// it reads as that button's key.
    pub fn hud_text(&mut self, text: impl Display, at: impl Into<Point>) {
        self.hud.text(text, at.into(), plain_style());
    }

    /// As [`hud_text`](Self::hud_text), in a colour or style of your own.
    pub fn hud_styled(
        &mut self,
        text: impl Display,
        at: impl Into<Point>,
        style: impl Into<TextStyle>,
    ) {
        self.hud.text(text, at.into(), style.into());
    }

    /// As [`hud_styled`](Self::hud_styled), in lines of at most `widest` pixels. Gives the room that
    /// it takes.
    pub fn hud_wrapped(
        &mut self,
        text: impl Display,
        at: impl Into<Point>,
        widest: i32,
        style: impl Into<TextStyle>,
    ) -> Size {
        let style = style.into();
        let scale = style.scale.clamp(1, 1024);
        let text = self.hud.keep_translated(text, widest / scale);
        let Size { w, h } = self.hud.font.size(self.hud.kept(text.clone()));
        self.hud.kept_text(text, at.into(), style);
        Size::new(w.saturating_mul(scale), h.saturating_mul(scale))
    }

    /// Draws a picture on the HUD from a top left corner, a pixel of it to one of the HUD's.
    pub fn hud_image(&mut self, image: &Image, at: impl Into<Point>) {
        self.hud.sprite(stretched(image, self.hud.on_screen(Rect::at(at.into(), image.size()))));
    }

    /// Draws a panel on the HUD, as the project's menus and dialogue have.
    pub fn hud_panel(&mut self, rect: Rect) {
        self.hud.panel(rect);
    }

    /// Text of this colour with a dark rim, which can be read over any level.
    pub fn text_style(color: Color) -> TextStyle {
        TextStyle { color, ..plain_style() }
    }

    /// Draws a box on the HUD.
    pub fn hud_fill(&mut self, rect: Rect, color: Color) {
        self.hud.fill(rect, color);
    }

    /// Draws a sprite's first frame on the HUD, as large as fits in `rect`.
    pub fn hud_icon<'a>(&mut self, look: impl Into<Look<'a>>, rect: Rect) {
        self.hud_picture(look.into(), rect, |scale| scale);
    }

    /// `adjust` gets the scale at which it would just fit.
    pub(super) fn hud_picture(&mut self, look: Look<'_>, rect: Rect, adjust: fn(Fixed) -> Fixed) {
        let rect = self.hud.on_screen(rect);
        let found = self.registry.sprite_in(Art::for_tile(16), &self.level, look, rect, 0);
        let image = found.image_at(0);
        let Size { w, h } = image.size();
        let scale = adjust(Fixed::ratio(rect.w, w.max(1)).min(Fixed::ratio(rect.h, h.max(1))));
        let size = Size::new((scale * w).round(), (scale * h).round());
        self.hud.sprite(stretched(image, Rect::around(rect.center(), size)));
    }

    fn add(&mut self, mut sprite: Sprite, followed: bool) -> &mut Sprite {
        sprite.z = Level::HERO_Z;
        if followed {
            self.followed.push(self.scene.sprites_mut().len());
        }
        self.scene.add_sprite(sprite)
    }

    /// Draws a box of one colour that is not interpolated, and costs less than a [`fill`](Self::fill).
    pub fn block(&mut self, rect: Rect, color: Color) -> &mut Block {
        let block = self.scene.block(rect, color);
        block.z = Level::HERO_Z;
        block
    }

    /// Whether `look` shows the engine's own art, and not the project's or the level's.
    pub fn shows_engine_art(&self, look: Look<'_>) -> bool {
        self.registry.is_default(&self.level, look)
    }

    /// Whether `look` shows its object's own picture, which the designer has already turned.
    pub fn shows_object_picture(&self, look: Look<'_>) -> bool {
        self.registry.is_placed(&self.level, look)
    }

    /// Level pixels to one pixel of the engine's art.
    pub fn art_pixel(&self) -> i32 {
        self.registry.art.pixel()
    }
}
