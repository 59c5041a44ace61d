//! An artillery duel on ground that is dug by the pixel. Frogs take turns to throw acorns through
//! the wind, and one that falls in the pond is out.

mod acorn;
mod draw;
#[cfg(test)]
mod tests;

use acorn::{Acorn, FULL_POWER, Landing, Throw};
use pixelpond::level::Kind;
use pixelpond::*;

const THROW: Button = Button::custom(0, "throw", &["X", "K", "PadWest"]);
const HEALTH: i32 = 100;
const CRATER: i32 = 17;
/// A burst hurts and pushes up to this far away, in pixels.
const BLAST: i32 = 36;

#[derive(Clone)]
struct Frog {
    hero: Hero,
    health: i32,
    throw: Throw,
}
stable_hash!(Frog { hero, health, throw });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Aiming,
    /// The acorn flies, and then the frogs come to rest.
    Watching,
    Won,
}
stable_hash!(enum Phase);

#[derive(Clone)]
struct Duel {
    level: Level,
    /// A copy of the level's that shares all but the craters.
    terrain: Terrain,
    /// The player, then the rival.
    frogs: [Frog; 2],
    turn: u8,
    phase: Phase,
    /// Ticks before the turn may pass.
    pause: u32,
    plan: Option<Throw>,
    acorn: Option<Acorn>,
    /// Where and when the last one burst.
    burst: Option<(Point, u32)>,
    wind: i32,
    rng: Rng,
    tick: u32,
}
stable_hash!(Duel { terrain, frogs, turn, phase, pause, plan, acorn, burst, wind, rng, tick } skip { level });

impl Duel {
    fn thrower(&self) -> &Frog {
        &self.frogs[usize::from(self.turn)]
    }

    fn target(&self) -> Rect {
        self.frogs[usize::from(1 - self.turn)].hero.rect()
    }

    /// The best of a few hundred throws, each flown over the ground as it is now.
    fn best_throw(&self) -> Throw {
        let hero = &self.thrower().hero;
        let throws = (20..=80)
            .step_by(10)
            .flat_map(|degrees| (10..FULL_POWER).map(move |power| Throw { degrees, power }));
        let miss = |throw: &Throw| {
            let acorn = Acorn::thrown(hero.center(), hero.facing(), *throw);
            acorn.miss(&self.terrain, self.wind, self.target()).unwrap_or(Fixed::MAX)
        };
        throws.min_by_key(miss).expect("there are throws")
    }

    /// What to hold in order to make the throw in `plan`.
    fn controls_for(&self, plan: Throw) -> Controls {
        let now = self.thrower().throw;
        match plan.degrees - now.degrees {
            1.. => Button::UP.into(),
            ..0 => Button::DOWN.into(),
            0 if now.power < plan.power => THROW.into(),
            0 => Controls::NONE,
        }
    }

    fn aim(&mut self, controls: Controls, events: &mut Vec<Event>) {
        let Frog { hero, throw, .. } = &mut self.frogs[usize::from(self.turn)];
        throw.degrees = (throw.degrees - controls.direction().y).clamp(-60, 88);
        if controls.holds(THROW) && throw.power < FULL_POWER {
            throw.power += 1;
        } else if throw.power > 0 {
            self.acorn = Some(Acorn::thrown(hero.center(), hero.facing(), *throw));
            events.push(Event::new(Event::SPRING, hero.center()));
            (throw.power, self.phase, self.pause) = (0, Phase::Watching, 70);
        }
    }

    fn watch(&mut self, events: &mut Vec<Event>) {
        let target = self.target();
        if let Some(acorn) = &mut self.acorn {
            match acorn.fly(&self.terrain, self.wind, target) {
                None => return,
                Some(Landing::Burst(at)) => self.burst(at, events),
                Some(Landing::Sank(at)) => {
                    events.push(Event::new(Event::SPLASH, at).moving(acorn.velocity));
                }
                Some(Landing::Lost) => {}
            }
            self.acorn = None;
        }
        self.pause = self.pause.saturating_sub(1);
        let rests = |frog: &Frog| frog.health <= 0 || frog.hero.is_grounded();
        if self.pause == 0 && self.frogs.iter().all(rests) {
            self.next_turn(events);
        }
    }

    fn burst(&mut self, at: Point, events: &mut Vec<Event>) {
        let side = 2 * CRATER as u32;
        let crater = Mask::from_ellipse(side, side).expect("it is small");
        if self.terrain.dig_diggable(crater.at(at.x - CRATER, at.y - CRATER)) > 0 {
            events.push(Event::new(Event::CRUMBLE, at));
        }
        events.push(Event::new(Event::EXPLODE, at));
        self.burst = Some((at, self.tick));
        for frog in &mut self.frogs {
            let away = Vector::from(frog.hero.center() - at);
            let force = BLAST - away.length().round();
            if force > 0 {
                frog.health -= force;
                let push = away.with_length(Fixed::ratio(force, 30));
                frog.hero.set_velocity((push.x, -Fixed::ratio(force, 9)));
                frog.hero.lock_input(40);
            }
        }
    }

    fn next_turn(&mut self, events: &mut Vec<Event>) {
        if self.frogs[0].health <= 0 {
            *self = Self { rng: self.rng.clone(), ..Self::start(&self.level) };
        } else if self.frogs[1].health <= 0 {
            self.phase = Phase::Won;
            events.push(Event::new(Event::WIN, self.frogs[0].hero.center()));
        } else {
            (self.turn, self.phase, self.wind) =
                (1 - self.turn, Phase::Aiming, self.rng.range(-5..6));
            let toward = self.target().x - self.thrower().hero.rect().x;
            self.frogs[usize::from(self.turn)].hero.set_facing(toward);
            // The rival knows the best throw, and its hand shakes.
            self.plan = (self.turn == 1).then(|| {
                let best = self.best_throw();
                Throw { power: best.power + self.rng.range(-5..6), ..best }
            });
        }
    }

    fn move_frogs(&mut self, controls: Controls, events: &mut Vec<Event>) {
        for (side, frog) in (0..).zip(&mut self.frogs) {
            let walks = side == self.turn && self.phase == Phase::Aiming;
            let input = if walks { controls } else { Controls::NONE };
            let step = frog.hero.step(&self.terrain, input.into());
            events.extend(Event::of_step(&step, &frog.hero));
            let sank = self.terrain.roles_at(frog.hero.center()).contains(Role::Water);
            if frog.health > 0 && (sank || frog.hero.rect().y > self.level.bounds().bottom()) {
                (frog.health, self.phase, self.pause) = (0, Phase::Watching, 70);
            }
        }
    }
}

impl Rules for Duel {
    fn start(level: &Level) -> Self {
        let frog = |feet: Point, facing| {
            let mut hero = Hero::new(feet, level.tuning().clone()).expect("loading checks it");
            hero.set_facing(facing);
            Frog { hero, health: HEALTH, throw: Throw { degrees: 45, power: 0 } }
        };
        let rival = level.objects_of(Kind::Enemy).next();
        let rival = rival.map_or(level.bounds().center(), |it| it.rect.bottom_center());
        Self {
            level: level.clone(),
            terrain: level.terrain().clone(),
            frogs: [frog(level.spawn(), 1), frog(rival, -1)],
            turn: 0,
            phase: Phase::Aiming,
            pause: 0,
            plan: None,
            acorn: None,
            burst: None,
            wind: 0,
            rng: Rng::new(11),
            tick: 0,
        }
    }

    fn step(&mut self, controls: &[Controls], events: &mut Vec<Event>) {
        self.tick += 1;
        let controls = self.plan.map_or(controls[0], |plan| self.controls_for(plan));
        let was_alive = self.frogs.each_ref().map(|frog| frog.health > 0);
        match self.phase {
            Phase::Aiming => self.aim(controls, events),
            Phase::Watching => self.watch(events),
            Phase::Won => return,
        }
        self.move_frogs(controls, events);
        for (side, frog) in self.frogs.iter().enumerate() {
            if was_alive[side] && frog.health <= 0 {
                events.push(Event::new([Event::DIE, Event::STOMP][side], frog.hero.center()));
            }
        }
    }

    fn status(&self) -> Status {
        let outcome = match self.phase {
            Phase::Won => Outcome::Won,
            _ if self.frogs[0].health <= 0 => Outcome::Dead,
            _ => Outcome::Playing,
        };
        Status::from(&self.frogs[0].hero).with_outcome(outcome)
    }

    fn draw(&self, stage: &mut Stage) {
        draw::duel(self, stage);
    }

    fn buttons() -> Vec<Button> {
        vec![Button::LEFT, Button::RIGHT, Button::UP, Button::DOWN, Button::JUMP, THROW]
    }

    fn terrain(&self) -> Option<&Terrain> {
        Some(&self.terrain)
    }
}

fn main() -> std::process::ExitCode {
    run::<Duel>(assets!("$CARGO_MANIFEST_DIR/artillery/assets"))
}
