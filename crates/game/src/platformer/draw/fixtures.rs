//! The pieces that belong to the level: doors, signs, machines and prizes.

use pixelpond_geom::{Angle, Fixed, Flip, Point, Rect, Size, Vector};
use pixelpond_level::Kind;
use pixelpond_render::{Blend, Color};

use super::super::machines::{Crumble, Gate, Lift};
use super::{Painter, WARM, fading};
use crate::Fit;
use crate::stage::palette::{CREAM, INK, RED};

/// How long a gate takes to fade, a taken prize to rise, and a spring to settle, in ticks.
const GATE_TICKS: u32 = 14;
const PRIZE_TICKS: u32 = 14;
const SPRING_TICKS: u32 = 18;
/// The alpha of a gate or block that is away and will be back.
const GHOST: u8 = 44;
/// Longer tracks are left unmarked.
const MOST_DOTS: i32 = 512;

impl Painter<'_> {
    /// What stands still behind everything else.
    pub(super) fn furniture(&mut self) {
        for (index, piece) in self.layout.pieces.iter().enumerate() {
            let lamp = piece.rect.bottom_center() - Point::new(0, self.layout.tile * 5 / 8);
            let look = match piece.kind {
                Kind::Exit => {
                    if piece.waits_for_up && piece.rect.overlaps(self.game.hero.rect()) {
                        let top = Point::new(lamp.x, piece.rect.y - self.layout.tile / 4);
                        self.stage.bubble("{up} to enter", top);
                    }
                    self.halo(self.look("exit", index), lamp, 5, WARM);
                    self.look("exit", index)
                }
                Kind::Checkpoint if self.game.checkpoint == Some(index) => {
                    self.halo(self.look("checkpoint", index), lamp, 3, WARM);
                    self.look("checkpoint", index).tag("on")
                }
                Kind::Checkpoint => self.look("checkpoint", index).tag("off"),
                Kind::Spring
                    if !self.game.marks.get(index).is_fresh() && self.age(index) < SPRING_TICKS =>
                {
                    self.look("spring", index).tag("bounce").age(self.age(index).into())
                }
                Kind::Spring => self.look("spring", index).tag("idle"),
                Kind::RocketPad => self.look("rocket_pad", index).fit(Fit::Centered),
                Kind::Sign => {
                    self.sign_text(index);
                    self.look("sign", index)
                }
                _ => continue,
            };
            self.stage.sprite(look, piece.rect);
        }
    }

    fn sign_text(&mut self, sign: usize) {
        let (rect, tile) = (self.layout.pieces[sign].rect, self.layout.tile);
        if let Some(text) = self.layout.object(sign).text()
            && rect.grown(tile * 3 / 2, tile).overlaps(self.game.hero.rect())
        {
            self.stage.bubble(text, rect.bottom_center() - Point::new(0, tile * 5 / 4));
        }
    }

    pub(super) fn lasers(&mut self) {
        for laser in &self.layout.lasers {
            let beam = self.game.beam(laser);
            let look = self.look("laser", laser.piece).fit(Fit::Centered);
            if let Some(beam) = beam {
                self.beam(beam, laser.direction);
            }
            let ways = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(Point::from);
            let turns = ways.iter().position(|&way| way == laser.direction).unwrap_or(0);
            let is_placed = self.stage.is_placed(look);
            let look = look.tag(if beam.is_some() { "on" } else { "off" });
            let emitter = self.stage.sprite(look, self.layout.pieces[laser.piece].rect);
            if !is_placed {
                emitter.flip(Flip::quarter_turns(turns as i32));
            }
        }
    }

    fn beam(&mut self, beam: Rect, direction: Point) {
        let (dot, flicker) = (self.stage.art_pixel(), (self.game.tick / 3 % 2) as i32);
        let wider = |by: i32| beam.grown(by * direction.y.abs(), by * direction.x.abs());
        let core = dot - 1;
        self.stage.fill(wider(core + (2 + flicker) * dot), RED.with_alpha(60)).blend = Blend::Add;
        self.stage.fill(wider(core + dot), RED);
        self.stage.fill(wider(core), CREAM.lerp(RED, Fixed::ratio(flicker, 5)));
        let end = beam.center() + Point::new(direction.x * beam.w / 2, direction.y * beam.h / 2);
        self.stage.glow(end, self.layout.tile * (3 + flicker) / 2, RED);
    }

    pub(super) fn machines(&mut self) {
        for switch in &self.layout.switches {
            let look = self.look(if switch.is_plate { "plate" } else { "switch" }, switch.piece);
            let look = look.tag(if self.game.marks.is_on(switch.piece) { "on" } else { "off" });
            self.stage.sprite(look, self.layout.pieces[switch.piece].rect);
        }
        self.layout.gates.iter().for_each(|gate| self.gate(gate));
        self.layout.crumbles.iter().for_each(|crumble| self.crumble(crumble));
        self.layout.lifts.iter().for_each(|lift| self.lift(lift));
    }

    fn gate(&mut self, gate: &Gate) {
        let (piece, mark) = (&self.layout.pieces[gate.piece], self.game.marks.get(gate.piece));
        let has_color = self.color(gate.piece).is_some();
        let colored = gate.keys.first().map(|&key| if has_color { gate.piece } else { key });
        let look = match colored {
            Some(colored) => self.key_look("gate", gate.piece, colored),
            None => self.look("gate", gate.piece).tag("plain"),
        };
        let least = if piece.switches.is_empty() { 0 } else { GHOST };
        let alpha =
            if mark.on { fading(255, self.age(gate.piece), GATE_TICKS).a.max(least) } else { 255 };
        let tint = Color::WHITE.with_alpha(alpha);
        let bars = self.stage.sprite(look.fit(Fit::Repeated), piece.rect);
        bars.tint = bars.tint.tinted(tint);
        if let Some(colored) = colored.filter(|_| self.stage.is_default(look)) {
            let lock = self.key_look("lock", gate.piece, colored).fit(Fit::Centered);
            self.stage.sprite(lock, piece.rect).tint = tint;
        }
    }

    fn crumble(&mut self, crumble: &Crumble) {
        let (rect, age) = (self.layout.pieces[crumble.piece].rect, self.age(crumble.piece));
        let look = self.look("crumble", crumble.piece).fit(Fit::Repeated).tag("idle");
        if !self.game.marks.is_on(crumble.piece) {
            self.stage.sprite(look, rect);
        } else if age < crumble.falls_after {
            let tremble = [-1, 0, 1, 0][age as usize / 2 % 4] * self.stage.art_pixel();
            self.stage.sprite(look.tag("shake").age(age.into()), rect.moved((tremble, 0)));
        } else {
            self.stage.sprite(look, rect).tint.a = GHOST;
        }
    }

    fn lift(&mut self, lift: &Lift) {
        let Some(solid) = self.game.world.solids.get(lift.solid) else { return };
        let (piece, look) = (&self.layout.pieces[lift.piece], self.look("platform", lift.piece));
        let mut rect = solid.rect();
        if self.stage.is_default(look) {
            let shape = piece.mask.as_ref().and_then(|mask| mask.bounds());
            let shape = shape.unwrap_or(piece.rect.size().into());
            self.track(lift.piece, shape.moved(piece.rect.position()).center());
            rect = shape.moved(rect.position());
        }
        self.stage.sprite(look.fit(Fit::Sliced), rect);
    }

    /// Dots along a piece's path, so that the player knows where it will go.
    pub(super) fn track(&mut self, piece: usize, start: Point) {
        let (path, dot) = (&self.layout.object(piece).path, self.stage.art_pixel());
        let home = path.first().filter(|_| self.layout.object(piece).path_loops);
        for (&from, &to) in path.iter().zip(path.iter().skip(1).chain(home)) {
            let (from, along) = (start + (from - path[0]), Vector::from(to - from));
            let dots = (along.length() * 2 / self.layout.tile).round().max(1);
            for step in (0..=dots).take_while(|_| dots <= MOST_DOTS) {
                let rect = Rect::around(from + (along * step / dots).round(), Size::new(dot, dot));
                self.stage.block(rect, CREAM.with_alpha(170)).z -= 1;
                self.stage.block(rect.moved((0, dot)), INK.with_alpha(120)).z -= 1;
            }
        }
    }

    /// Pickups and keys, which bob, and rise and fade when taken.
    pub(super) fn prizes(&mut self) {
        for (index, piece) in self.layout.pieces.iter().enumerate() {
            // Neighbours are a little out of step, so that a row of them ripples.
            let column = piece.rect.x.div_euclid(self.layout.tile).rem_euclid(1 << 16) as u32;
            let clock = self.game.tick.wrapping_add(column * 7);
            let look = match piece.kind {
                Kind::Pickup => self.look("pickup", index).age(clock.into()),
                Kind::Key => self.key_look("key", index, index),
                _ => continue,
            };
            let (look, mark, age) =
                (look.fit(Fit::Centered), self.game.marks.get(index), self.age(index));
            if mark.is_fresh() {
                let swing = Angle::turns((clock % 110) as i32, 110).sin() * self.layout.tile / 10;
                let bob = if self.stage.is_placed(look) { 0 } else { swing.round() };
                let rect = piece.rect.moved((0, bob));
                self.halo(look, rect.center(), 2, WARM.with_alpha(80));
                self.stage.sprite(look, rect);
            } else if mark.on && age < PRIZE_TICKS {
                let rise = age as i32 * self.layout.tile / PRIZE_TICKS as i32;
                self.stage.sprite(look, piece.rect.moved((0, -rise))).tint =
                    fading(255, age, PRIZE_TICKS);
            }
        }
    }
}
