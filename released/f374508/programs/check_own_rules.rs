//! Checks a level for a game that shares nothing with the ready-made rules: the hero cannot jump,
//! a button turns gravity over, and the exit opens once every coin is taken.
//!
//! `cargo run -p pixelpond-game --example check_own_rules`

use pixelpond_game::search::{Clues, Search, SearchSettings};
use pixelpond_game::{Button, Controls, Event, Outcome, Rules, Stage, Status};
use pixelpond_geom::{Rect, Size, Vector, stable_hash};
use pixelpond_level::{Kind, Level};
use pixelpond_physics::{Body, Role};

/// One coin is on the ceiling behind the start, and the spikes must be passed upside down.
pub const CAVE: &str = "\
##############################
#O......#......VVVV.........O#
#.......#....................#
#............................#
#..P.....^^^^...........E....#
##############################";

const FLIP: Button = Button::custom(0, "flip", &["Space"]);

/// The whole game.
#[derive(Clone, Debug)]
pub struct Flipper {
    level: Level,
    body: Body,
    velocity: Vector,
    /// 1 for down, and -1 for up.
    gravity: i32,
    is_grounded: bool,
    coins: Vec<Rect>,
    outcome: Outcome,
}

stable_hash!(Flipper { body, velocity, gravity, is_grounded, coins, outcome } skip { level });

impl Rules for Flipper {
    fn buttons() -> Vec<Button> {
        vec![Button::LEFT, Button::RIGHT, FLIP]
    }

    fn start(level: &Level) -> Self {
        let rect = Rect::standing_on(level.spawn(), Size::new(10, 14));
        Self {
            level: level.clone(),
            body: Body::new(rect.size(), rect.position()),
            velocity: Vector::ZERO,
            gravity: 1,
            is_grounded: true,
            coins: level.objects_of(Kind::Pickup).map(|coin| coin.rect).collect(),
            outcome: Outcome::Playing,
        }
    }

    fn step(&mut self, controls: &[Controls], _: &mut Vec<Event>) {
        if self.outcome != Outcome::Playing {
            return;
        }
        if self.is_grounded && controls[0].holds(FLIP) {
            self.gravity = -self.gravity;
        }
        self.velocity = (2 * controls[0].direction().x, 3 * self.gravity).into();
        let contacts = self.body.move_by(self.level.terrain(), self.velocity);
        self.is_grounded = contacts.floor.is_some() || contacts.ceiling.is_some();

        let rect = self.body.rect();
        self.coins.retain(|coin| !coin.overlaps(rect));
        let is_at_exit = self.level.objects_of(Kind::Exit).any(|exit| exit.rect.overlaps(rect));
        if self.level.terrain().touches(Role::Hazard, rect) {
            self.outcome = Outcome::Dead;
        } else if is_at_exit && self.coins.is_empty() {
            self.outcome = Outcome::Won;
        }
    }

    fn status(&self) -> Status {
        let mut status = Status::new(self.body.rect()).with_outcome(self.outcome);
        (status.velocity, status.grounded) = (self.velocity, self.is_grounded);
        status.state = if self.is_grounded { "run" } else { "fall" };
        status
    }

    fn draw(&self, stage: &mut Stage) {
        stage.hero(&self.status());
        for &coin in &self.coins {
            stage.sprite("pickup", coin);
        }
    }

    /// The one method that is there for the search: with a coin more, old ground is new again.
    fn clues(&self, clues: &mut Clues) {
        clues.progress(&self.coins);
    }
}

fn main() -> Result<(), pixelpond_level::Error> {
    let level = Level::from_text(CAVE)?;
    let report = Search::<Flipper>::new(&level, SearchSettings::default()).finish();
    match &report.route {
        Some(route) => print!("{}", route.recording.to_text(&Flipper::buttons())),
        None => println!("No route was found. Tried: {}", report.tried),
    }
    for missed in &report.unreached {
        println!("Not reached: {} at {:?}", missed.kind.name(), missed.rect);
    }
    Ok(())
}
