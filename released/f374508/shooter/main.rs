//! A shooter with turning sprites: fly with the keys, aim with the mouse, and hold a button to fire.
//!
//! Every hit is pixel-exact, so a shot passes between a thorn's arms, and so can the dragonfly.

mod figure;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use figure::{Figure, Pose};
use pixelpond::render::Burst;
use pixelpond::*;

const FIRE: Button = Button::custom(0, "fire", &["MouseLeft", "Space", "PadSouth"]);
const WAVES: i32 = 4;
const LIVES: i32 = 3;
/// Ticks in which nothing hurts the dragonfly, after a hit and as a wave begins.
const GRACE: u32 = 100;
const CHIP: &str = "chip";
const GOLD: Color = Color::hex(0xffcb47);

#[derive(Clone)]
struct Thorn {
    pose: Pose,
    spin: Angle,
    /// From 0 to 2. A broken thorn leaves two of the next size down.
    size: u8,
    health: u8,
    flash: u8,
}
stable_hash!(Thorn { pose, spin, size, health, flash });

/// What never changes, and so is shared by every copy of the game.
struct Pond {
    level: Level,
    /// The air above the water.
    air: Rect,
    dragonfly: Vec<Figure>,
    thorns: Vec<Figure>,
}

#[derive(Clone)]
struct Shooter {
    pond: Arc<Pond>,
    player: Pose,
    pointer: Option<Point>,
    shots: Vec<Pose>,
    thorns: Vec<Thorn>,
    rng: Rng,
    tick: u32,
    reload: u32,
    grace: u32,
    lives: i32,
    wave: i32,
}
stable_hash!(Shooter { player, pointer, shots, thorns, rng, tick, reload, grace, lives, wave } skip { pond });

impl Shooter {
    fn wings(&self) -> &Figure {
        &self.pond.dragonfly[(self.tick / 3 % 2) as usize]
    }

    fn fly(&mut self, controls: Controls) {
        let (player, thrust) = (&mut self.player, Vector::from(controls.direction()));
        player.velocity = player.velocity.lerp(thrust.with_length(2.into()), Fixed::ratio(1, 8));
        player.center += player.velocity;
        keep_inside(player, self.pond.air.grown(-8, -8));
        self.pointer = controls.pointer();
        // With no mouse, it faces the way that it flies.
        let aim = self.pointer.map_or(player.velocity, |at| Vector::from(at) - player.center);
        if aim != Vector::ZERO {
            player.angle = Angle::of(aim);
        }
        self.reload = self.reload.saturating_sub(1);
        if controls.holds(FIRE) && self.reload == 0 {
            let ahead = player.angle.direction();
            self.shots.push(Pose {
                center: player.center + ahead * 8,
                velocity: ahead * 6,
                ..*player
            });
            self.reload = 9;
        }
    }

    fn move_shots(&mut self, events: &mut Vec<Event>) {
        let (pond, thorns) = (&self.pond, &mut self.thorns);
        self.shots.retain_mut(|shot| {
            let from = shot.center.round();
            shot.center += shot.velocity;
            let to = shot.center.round();
            // A ray over the whole step, so that a fast shot cannot skip a thin arm.
            for thorn in thorns.iter_mut() {
                let mask = pond.thorns[usize::from(thorn.size)].mask(thorn.pose);
                if let Some(hit) = mask.ray(from, to - from) {
                    (thorn.health, thorn.flash) = (thorn.health.saturating_sub(1), 4);
                    events.push(Event::new(CHIP, hit.point));
                    return false;
                }
            }
            let roles = pond.level.terrain().roles_at(to);
            if roles.contains(Role::Water) {
                events.push(Event::new(Event::SPLASH, to));
            }
            roles.is_empty() && pond.level.bounds().contains(to)
        });
    }

    fn move_thorns(&mut self, events: &mut Vec<Event>) {
        for mut thorn in std::mem::take(&mut self.thorns) {
            let Pose { center, velocity, .. } = thorn.pose;
            if thorn.health == 0 {
                events.push(Event::new(Event::STOMP, center.round()));
                if let Some(size) = thorn.size.checked_sub(1) {
                    self.add_thorn(center, size);
                    self.add_thorn(center, size);
                }
                continue;
            }
            thorn.pose.center += velocity;
            thorn.pose.angle += thorn.spin;
            thorn.flash = thorn.flash.saturating_sub(1);
            keep_inside(&mut thorn.pose, self.pond.air.grown(0, -4));
            if velocity.y > Fixed::ZERO && thorn.pose.velocity.y < Fixed::ZERO {
                let at = Point::new(center.x.round(), self.pond.air.bottom());
                events.push(Event::new(Event::SPLASH, at).moving(velocity * 4));
            }
            self.thorns.push(thorn);
        }
    }

    fn add_thorn(&mut self, center: Vector, size: u8) {
        let speed = Fixed::ratio(6 + self.wave - 2 * i32::from(size), 7);
        let velocity = self.rng.angle().direction() * speed;
        let way = if self.rng.chance(1, 2) { 1 } else { -1 };
        let spin = Angle::turns(way, 90 + 110 * i32::from(size));
        let pose = Pose { center, velocity, angle: self.rng.angle() };
        self.thorns.push(Thorn { pose, spin, size, health: 1 + 2 * size, flash: 0 });
    }

    fn take_hits(&mut self, events: &mut Vec<Event>) {
        self.grace = self.grace.saturating_sub(1);
        let body = self.wings().mask(self.player);
        let touch =
            |it: &Thorn| self.pond.thorns[usize::from(it.size)].mask(it.pose).first_point(body);
        if let Some(at) = self.thorns.iter().find_map(touch).filter(|_| self.grace == 0) {
            events.push(Event::new(Event::DIE, at));
            (self.lives, self.grace) = (self.lives - 1, GRACE);
        }
    }

    fn begin_wave(&mut self, wave: i32) {
        (self.wave, self.lives, self.grace) = (wave, LIVES, GRACE);
        self.thorns.clear();
        for index in 0..if wave <= WAVES { wave + 1 } else { 0 } {
            let x = if index % 2 == 0 { self.pond.air.x } else { self.pond.air.right() };
            let y = self.rng.range(self.pond.air.y..self.pond.air.bottom());
            self.add_thorn(Vector::from((x, y)), 2);
        }
    }
}

/// Bounces `pose` off the sides of `room`.
fn keep_inside(pose: &mut Pose, room: Rect) {
    let bounce = |at: &mut Fixed, speed: &mut Fixed, low: i32, high: i32| {
        let inside = (*at).clamp(low.into(), high.into());
        if inside != *at {
            (*speed, *at) = (speed.abs() * (inside - *at).signum(), inside);
        }
    };
    bounce(&mut pose.center.x, &mut pose.velocity.x, room.x, room.right());
    bounce(&mut pose.center.y, &mut pose.velocity.y, room.y, room.bottom());
}

impl Rules for Shooter {
    const USES_POINTER: bool = true;

    fn start(level: &Level) -> Self {
        let (bounds, pools) = (level.bounds(), level.scene().reflectors());
        let surface = pools.first().map_or(bounds.bottom(), |pool| pool.rect.y);
        let pond = Pond {
            level: level.clone(),
            air: Rect { h: surface - bounds.y, ..bounds },
            dragonfly: Figure::frames(level, "dragonfly"),
            thorns: Figure::frames(level, "thorns"),
        };
        let mut game = Self {
            pond: Arc::new(pond),
            player: Pose { center: level.spawn().into(), ..Pose::default() },
            pointer: None,
            shots: Vec::new(),
            thorns: Vec::new(),
            rng: Rng::new(3),
            tick: 0,
            reload: 0,
            grace: 0,
            lives: 0,
            wave: 0,
        };
        game.begin_wave(1);
        game
    }

    fn step(&mut self, controls: &[Controls], events: &mut Vec<Event>) {
        self.tick += 1;
        self.fly(controls[0]);
        self.move_shots(events);
        self.move_thorns(events);
        self.take_hits(events);
        if self.lives == 0 {
            self.begin_wave(self.wave);
        } else if self.thorns.is_empty() && self.wave <= WAVES {
            let name = if self.wave == WAVES { Event::WIN } else { Event::CHECKPOINT };
            events.push(Event::new(name, self.player.center.round()));
            self.begin_wave(self.wave + 1);
        }
    }

    fn status(&self) -> Status {
        let outcome = if self.wave > WAVES { Outcome::Won } else { Outcome::Playing };
        Status::new(Rect::around(self.player.center.round(), Size::new(9, 9))).with_outcome(outcome)
    }

    fn draw(&self, stage: &mut Stage) {
        for thorn in &self.thorns {
            let figure = &self.pond.thorns[usize::from(thorn.size)];
            figure.draw(thorn.pose, stage);
            if thorn.flash > 0 {
                figure.draw(thorn.pose, stage).blend = render::Blend::Add;
            }
        }
        for shot in &self.shots {
            stage.glow(shot.center.round(), 20, GOLD);
            stage.line(shot.center.round(), (shot.center - shot.velocity).round(), GOLD);
            stage.fill(Rect::around(shot.center.round(), Size::new(2, 2)), Color::WHITE);
        }
        let blinks = self.grace / 5 % 2 == 1;
        self.wings().draw(self.player, stage).tint.a = if blinks { 110 } else { 255 };
        if let Some(at) = self.pointer {
            for arm in [(1, 0), (0, 1), (-1, 0), (0, -1)].map(Point::from) {
                stage.line(at + arm * 2, at + arm * 4, GOLD);
            }
        }
        stage.hud_text(format_args!("Wave {} of {WAVES}", self.wave.min(WAVES)), (6, 5));
        for life in 0..self.lives {
            stage.hud_styled("♥", (6 + 9 * life, 16), Stage::text_style(Color::hex(0xa6eba4)));
        }
    }

    fn buttons() -> Vec<Button> {
        vec![Button::LEFT, Button::RIGHT, Button::UP, Button::DOWN, FIRE]
    }

    fn show(&self, event: &Event, stage: &mut Stage) {
        match event.name {
            CHIP => stage.burst(event.at, &Burst { count: 5, ..Burst::sparks(GOLD) }),
            _ => stage.show(event),
        }
    }
}

fn main() -> std::process::ExitCode {
    run::<Shooter>(assets!("$CARGO_MANIFEST_DIR/shooter/assets"))
}
