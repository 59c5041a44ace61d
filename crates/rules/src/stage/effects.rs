//! The standard effect of each event: dust, drops, sparks, waves and a little shake.

use pixelpond_geom::{Angle, Fixed, Point, Size};
use pixelpond_level::Level;
use pixelpond_render::{Blend, Burst, Color};

use super::Stage;
use crate::Event;
use crate::palette::*;

const SHAKE_TICKS: i32 = 14;

/// Specks that fly in every direction. They cover what is behind, as light is lost on a pale sky.
fn specks(color: Color, count: u32, speed: Fixed) -> Burst {
    Burst { count, speed, blend: Blend::Normal, ..Burst::sparks(color) }
}

fn rubble(color: Color, count: u32) -> Burst {
    let (area, spread) = (Size::new(12, 12), Angle::QUARTER);
    Burst { count, area, spread, size: 3, speed: Fixed::ONE, life: 32, ..Burst::splash(color) }
}

fn embers(color: Color, count: u32) -> Burst {
    let (area, gravity) = (Size::new(14, 12), Fixed::ratio(-1, 24));
    Burst { count, area, gravity, life: 44, ..Burst::dust(color) }
}

impl Stage {
    /// Shows the standard effect for the event's name. Other names show nothing.
    pub fn show(&mut self, event: &Event) {
        let (at, fast) = (event.at, Fixed::from(3));
        let fall = (event.velocity.y.abs() / self.scale()).round().min(6);
        let dust = |count| Burst { count, ..Burst::dust(CREAM.with_alpha(210)) };
        match event.name {
            Event::JUMP => self.burst(at, &dust(5)),
            Event::LAND => {
                for direction in [-Angle::turns(1, 24), Angle::turns(13, 24)] {
                    let (spread, speed) = (Angle::turns(1, 24), Fixed::ratio(3 + fall, 6));
                    self.burst(
                        at,
                        &Burst { direction, spread, speed, ..dust(2 + fall as u32 / 2) },
                    );
                }
            }
            Event::BUMP => self.burst(at, &Burst { direction: Angle::QUARTER, ..dust(4) }),
            Event::DASH => {
                let (direction, spread) = (Angle::of(-event.velocity), Angle::turns(1, 16));
                self.burst(at, &Burst { direction, spread, area: Size::new(6, 10), ..dust(10) });
            }
            Event::SPLASH => self.splash(at, fall),
            Event::SPAWN => self.burst(at, &embers(CREAM, 10)),
            Event::DIE => self.blast(at, [MINT, GOLD], 3),
            Event::EXPLODE => self.blast(at, [GOLD, AMBER], 2),
            Event::STOMP => self.blast(at, [RED, CREAM], 1),
            Event::WIN => {
                for color in [GOLD, MINT, ICE, PEACH] {
                    let (gravity, life) = (Fixed::ratio(1, 16), 80);
                    self.burst(at, &Burst { gravity, life, speed: fast, ..Burst::splash(color) });
                }
            }
            Event::CHECKPOINT => self.burst(at, &embers(GOLD, 18)),
            Event::PICKUP | Event::KEY => {
                self.burst(at, &specks(GOLD, 8, Fixed::ratio(3, 2)));
                self.burst(at, &specks(CREAM, 6, Fixed::ONE));
            }
            Event::SWITCH => self.burst(at, &specks(MINT, 8, Fixed::ONE)),
            Event::SPRING => self.burst(at, &Burst { count: 8, ..Burst::splash(MINT) }),
            Event::CUBE => self.burst(at, &specks(ICE, 14, Fixed::from(2))),
            Event::RECALL => self.burst(at, &embers(SKY, 10)),
            Event::SQUARE => self.burst(at, &specks(CREAM, 8, Fixed::ONE)),
            Event::GATE => self.burst(at, &embers(MIST, 16)),
            Event::CRUMBLE => self.burst(at, &rubble(LILAC, 12)),
            Event::DIG => self.burst(at, &rubble(TAN, 4)),
            Event::HIT => {
                self.burst(at, &specks(CREAM, 7, Fixed::from(2)));
                self.shake(1);
            }
            Event::HURT => self.blast(at, [RED, CREAM], 2),
            Event::DEFEAT => {
                self.burst(at, &embers(MIST, 12));
                self.burst(at, &specks(GOLD, 10, Fixed::ratio(5, 2)));
            }
            Event::IMPACT => self.burst(at, &specks(MIST, 5, Fixed::ONE)),
            Event::SHAKE => self.shake_exactly(event.velocity.x.ceil()),
            _ => {}
        }
    }

    /// Starts a burst of particles in front of the sprites. Give its sizes and speeds for
    /// 16-pixel tiles: they are scaled to the level's.
    pub fn burst(&mut self, at: impl Into<Point>, burst: &Burst) {
        let scale = self.scale();
        let scaled = |pixels: i32| (scale * pixels).round().max(1);
        let burst = Burst {
            area: Size::new(scaled(burst.area.w), scaled(burst.area.h)),
            size: scaled(burst.size),
            speed: burst.speed * scale,
            gravity: burst.gravity * scale,
            z: burst.z.saturating_add(Level::HERO_Z + 1),
            ..*burst
        };
        self.particles.burst(at, &burst);
    }

    /// Shakes the view for a moment, by `pixels` at 16-pixel tiles.
    #[doc(alias = "screen_shake")]
    pub fn shake(&mut self, pixels: i32) {
        self.shake_exactly((self.scale() * pixels).ceil());
    }

    fn shake_exactly(&mut self, pixels: i32) {
        if !self.is_calm {
            self.follower.camera.shake(pixels, SHAKE_TICKS);
        }
    }

    fn splash(&mut self, at: Point, force: i32) {
        let speed = Fixed::ratio(5 + force, 4);
        self.burst(at, &Burst { count: 6 + 2 * force as u32, speed, ..Burst::splash(ICE) });
        self.burst(at, &Burst { count: 4, speed: speed / 2, ..Burst::splash(CREAM) });
        let height = (self.scale() * (2 + force / 4)).ceil();
        self.scene.waves.splash(at, height, self.scene.tick);
    }

    fn blast(&mut self, at: Point, colors: [Color; 2], shake: i32) {
        for color in colors {
            self.burst(at, &specks(color, 10, Fixed::ratio(5, 2)));
        }
        self.shake(shake);
    }
}
