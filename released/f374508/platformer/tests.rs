//! Plays the marsh with no window.

use super::*;

fn start() -> Swing {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/platformer/assets/marsh.txt");
    Swing::start(&Level::load(path).unwrap())
}

/// Runs right and jumps off each bank. If it `swings`, it lets go of each fly `past` pixels on.
fn play(swings: bool, past: i32) -> Swing {
    let mut game = start();
    for _ in 0..1800 {
        let (frog, mut controls) = (&game.frog, Controls::from(Button::RIGHT));
        let at_edge = game.level.terrain().roles_at(frog.feet() + Point::new(2, 0)).is_empty();
        if at_edge && frog.is_grounded() || frog.velocity().y < Fixed::ZERO {
            controls |= Button::JUMP;
        }
        let grabs = !frog.is_grounded() && frog.velocity().y > Fixed::ONE;
        if swings && game.held.map_or(grabs, |fly| frog.center().x < fly.x + past) {
            controls |= TONGUE;
        }
        game.step(&[controls], &mut Vec::new());
    }
    game
}

#[test]
fn swinging_crosses_the_marsh_with_room_for_early_and_late_hands() {
    for past in [16, 24, 32] {
        let game = play(true, past);
        assert_eq!(game.outcome, Outcome::Won, "letting go at {past}, from {:?}", game.home);
    }
}

#[test]
fn jumping_alone_does_not() {
    assert_eq!(play(false, 0).outcome, Outcome::Playing);
}

#[test]
fn the_game_is_under_a_hundred_lines() {
    assert!(include_str!("main.rs").lines().count() < 100);
}
