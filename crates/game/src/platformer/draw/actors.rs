//! The things that move of themselves: the hero, the cube, squares, enemies, saws and rockets.

use pixelpond_geom::{Angle, Fixed, Point, Rect, Size, Vector};
use pixelpond_physics::Motion;

use super::super::cube::{FIXED_TICKS, Mode};
use super::super::life::Life;
use super::super::rocket::EXPLOSION_TICKS;
use super::{Painter, WARM, fading};
use crate::stage::palette::{AMBER, SKY};
use crate::{Fit, Look, Rules};

/// How long a beaten enemy lies flat, in ticks.
const FLAT_TICKS: u32 = 24;

impl Painter<'_> {
    pub(super) fn hero(&mut self) {
        let (game, status) = (self.game, self.game.status());
        let (look, age) = (self.stage.hero_look(&status), game.life_age().into());
        let look = match (game.life, game.hero.motion()) {
            (Life::Alive, Motion::WallSlide) => look.tag("slide"),
            (Life::Alive, Motion::Dash) => look.tag("dash"),
            (Life::Alive, _) => look,
            (Life::Spawning, _) if game.life_since == 0 => look.tag("idle").age(age),
            _ => look.tag(status.state).age(age),
        };
        self.stage.sprite(look.mirrored(game.hero.facing() < 0), status.body);
    }

    pub(super) fn cube(&mut self) {
        let Some(cube) = &self.game.cube else { return };
        let look = self.filling(Look::new("cube"));
        let (center, faces_left) =
            (cube.rect.center(), self.game.hero.center().x < cube.rect.center().x);
        match cube.mode {
            Mode::Following => {
                self.stage.sprite(look.tag("follow").mirrored(faces_left), cube.rect);
            }
            Mode::Flown => {
                self.halo(look, center, 4, SKY);
                self.stage.sprite(look.tag("flown"), cube.rect);
            }
            Mode::Fixed => {
                self.halo(look, center, 3, WARM);
                let is_blinking = cube.age + 45 > FIXED_TICKS && cube.age / 4 % 2 == 0;
                let sprite = self.stage.sprite(look.tag("fixed").age(cube.age.into()), cube.rect);
                sprite.tint.a = if is_blinking { 150 } else { 255 };
            }
        }
    }

    pub(super) fn squares(&mut self) {
        let look = self.filling(Look::new("square"));
        for square in self.game.world.squares.iter() {
            self.stage.sprite(look, square.rect());
        }
    }

    pub(super) fn enemies(&mut self) {
        for (enemy, post) in self.game.enemies.iter().zip(&self.layout.enemies) {
            let (age, is_beaten) = (self.age(post.piece), self.game.marks.is_on(post.piece));
            let look = self.look("enemy", post.piece).mirrored(enemy.facing < 0);
            if !is_beaten {
                self.stage.sprite(look.tag("run"), enemy.body.rect());
            } else if age < FLAT_TICKS {
                let feet = enemy.body.rect().bottom();
                let sprite = self.stage.sprite(look.tag("dying").age(0), enemy.body.rect());
                sprite.transform.scale.y = sprite.transform.scale.y / 2;
                sprite.position.y += feet - sprite.bounds().bottom();
                sprite.tint = fading(255, age, FLAT_TICKS);
            }
        }
    }

    pub(super) fn saws(&mut self) {
        for saw in &self.layout.saws {
            let (look, rect) = (self.look("moving_spikes", saw.piece), saw.rect(self.game.tick));
            if self.stage.is_default(look) {
                self.track(saw.piece, self.layout.pieces[saw.piece].rect.center());
            }
            // The art's outline lies outside the disc that cuts.
            self.stage.sprite(self.filling(look), rect.grown(rect.w / 16, rect.h / 16));
        }
    }

    pub(super) fn rockets(&mut self) {
        for rocket in &self.game.rockets {
            let rect = rocket.rect(self.layout);
            if rocket.exploding > 0 {
                let (look, age) = (Look::new("explosion"), EXPLOSION_TICKS - rocket.exploding);
                self.halo(
                    look,
                    rect.center(),
                    5,
                    AMBER.tinted(fading(255, age, EXPLOSION_TICKS / 2)),
                );
                self.stage.sprite(look.fit(Fit::Centered).age(age.into()), rect);
                continue;
            }
            let look = Look::new("rocket").fit(Fit::Centered);
            if rocket.is_flying() && self.stage.is_default(look) {
                self.smoke(rect.center(), rocket.velocity);
            }
            let (sprite, angle) = (self.stage.sprite(look, rect), Angle::of(rocket.velocity));
            let Size { w, h } = sprite.image_at(0).size();
            let pivot = Vector::from((w, h)) / 2;
            sprite.position = rect.center() - pivot.floor();
            (sprite.transform.pivot, sprite.transform.angle) = (pivot, angle);
        }
    }

    fn smoke(&mut self, center: Point, velocity: Vector) {
        let (tile, dot) = (self.layout.tile, self.stage.art_pixel());
        for puff in 0..3 {
            let age = (self.game.tick % 6) as i32 + puff * 6;
            let behind = velocity.with_length(Fixed::ratio(tile * (age + 10), 16)).round();
            let rect = Rect::around(center - behind, Size::new(2 * dot, 2 * dot));
            self.stage.block(rect, fading(170, age as u32, 18)).z -= 1;
        }
    }
}
