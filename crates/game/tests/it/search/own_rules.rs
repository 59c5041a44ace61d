//! Games and mechanics that the search has never heard of.

use pixelpond_game::{Button, Controls, Event, Mechanic, Platformer, With};
use pixelpond_geom::stable_hash;
use pixelpond_level::Level;

use super::{level, route};

#[allow(dead_code, reason = "its `main` is not called here")]
#[path = "../../../examples/check_own_rules.rs"]
mod example;

#[test]
fn the_example_finishes_its_cave() {
    assert!(route::<example::Flipper>(&level(example::CAVE)).is_some());
}

const BOOST: Button = Button::custom(0, "boost", &["B"]);

/// Lies in the place of the level's pickup, and gives the search no clues.
#[derive(Clone)]
struct Jetpack {
    fuel: u32,
}

stable_hash!(Jetpack { fuel });

impl Mechanic for Jetpack {
    fn buttons() -> Vec<Button> {
        vec![BOOST]
    }

    fn start(_: &Level, _: &mut Platformer) -> Self {
        Self { fuel: 0 }
    }

    fn step(&mut self, game: &mut Platformer, controls: Controls, _: &mut Vec<Event>) {
        if game.pickups().0 > 0 && game.hero().is_grounded() {
            self.fuel = 50;
        }
        if controls.holds(BOOST) && self.fuel > 0 {
            self.fuel -= 1;
            game.hero_mut().launch(8);
        }
    }
}

#[test]
fn a_mechanic_with_a_button_and_a_state_needs_no_extra_method() {
    let wall = "..............................##\n".repeat(7);
    let text = format!(
        "...............................E\n{wall}O..........................P..##\n{}",
        "#".repeat(32)
    );
    let route = route::<With<Jetpack>>(&level(&text)).expect("no route");
    assert!(route.recording.iter().any(|held| held.holds(BOOST)));
}
