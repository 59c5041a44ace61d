//! Catch a firefly, then spend it to be flung: toward the mouse with a click, or ahead with K.
//!
//! All that decides the game is in these structs, and is counted in integers. That is why a run can
//! be rewound, recorded and searched, and ends the same on every machine.

use pixelpond::{
    Angle, Button, Color, Controls, Event, Level, Mechanic, Platformer, Point, Rect, Rng, Size,
    Stage, Vector, stable_hash,
};

// Their names work in inputs files, and under [keys] in pixelpond.toml.
const FLING: Button = Button::custom(0, "fling", &["K", "PadRightTrigger"]);
const AIMED_FLING: Button = Button::custom(1, "aimed_fling", &["MouseLeft"]);

/// In pixels a tick.
const FLING_SPEED: i32 = 6;
const TICKS_A_LAP: i32 = 150;
const TICKS_AWAY: i32 = 240;
const LIGHT: Color = Color::hex(0xa6eba4);

#[derive(Clone)]
pub struct Fireflies {
    flies: Vec<Firefly>,
    caught: u32,
    /// So that one press is one fling.
    was_held: bool,
    rng: Rng,
}
stable_hash!(Fireflies { flies, caught, was_held, rng });

#[derive(Clone)]
struct Firefly {
    home: Point,
    angle: Angle,
    /// The ticks until it is back, once it has been caught.
    away: i32,
}
stable_hash!(Firefly { home, angle, away });

impl Firefly {
    fn rect(&self) -> Rect {
        let offset = self.angle.direction() * 12;
        Rect::around(self.home + offset.round(), Size::new(8, 8))
    }
}

impl Mechanic for Fireflies {
    const USES_POINTER: bool = true;

    fn buttons() -> Vec<Button> {
        vec![FLING, AIMED_FLING]
    }

    /// There is a firefly wherever the level has an object of the class `Firefly`.
    fn start(level: &Level, _: &mut Platformer) -> Self {
        let mut rng = Rng::new(1);
        let flies = (level.objects().iter())
            .filter(|object| object.class == "Firefly")
            .map(|object| Firefly { home: object.rect.center(), angle: rng.angle(), away: 0 })
            .collect();
        Self { flies, caught: 0, was_held: false, rng }
    }

    fn step(&mut self, game: &mut Platformer, controls: Controls, events: &mut Vec<Event>) {
        let hero = game.hero().rect();
        for fly in &mut self.flies {
            fly.angle += Angle::turns(1, TICKS_A_LAP);
            if fly.away > 0 {
                fly.away -= 1;
            } else if game.is_alive() && fly.rect().overlaps(hero) {
                fly.away = TICKS_AWAY + self.rng.range(0..60);
                self.caught += 1;
                // An event's name chooses its sound and its effect.
                events.push(Event::new(Event::PICKUP, fly.rect().center()));
            }
        }

        let pressed = |button| controls.holds(button) && !self.was_held;
        let aim = match controls.pointer() {
            Some(mouse) if pressed(AIMED_FLING) => Some(mouse - hero.center()),
            _ => pressed(FLING).then(|| Point::new(game.hero().facing(), -2)),
        };
        if let Some(aim) = aim.filter(|_| self.caught > 0 && game.is_alive()) {
            self.caught -= 1;
            game.hero_mut().set_velocity(Angle::of(Vector::from(aim)).direction() * FLING_SPEED);
            events.push(Event::new(Event::DASH, hero.center()));
        }
        self.was_held = controls.holds(FLING) || controls.holds(AIMED_FLING);
    }

    /// For a picture, name one under [sprites] and draw it with `stage.sprite("firefly", rect)`.
    fn draw(&self, _: &Platformer, stage: &mut Stage) {
        for fly in self.flies.iter().filter(|fly| fly.away == 0) {
            stage.glow(fly.rect().center(), 24, LIGHT);
            stage.fill(fly.rect().grown(-3, -3), Color::WHITE);
        }
        if self.caught > 0 {
            let corner = (6, stage.hud_size().h - 14);
            stage.hud_text(format_args!("Fireflies: {}. Click, or press K.", self.caught), corner);
        }
    }
}
