//! Plays the game with no window, at steady and uneven frame rates.

use pixelpond::{Point, Rng};

use super::*;

/// Frame times from 2 to 50 ms.
fn uneven() -> impl FnMut() -> f32 {
    let mut rng = Rng::new(1);
    move || rng.range(2..51) as f32 / 1000.0
}

#[test]
fn a_jump_is_equally_high_at_any_frame_rate() {
    let clocks: [&mut dyn FnMut() -> f32; 4] =
        [&mut || 1.0 / 30.0, &mut || 1.0 / 60.0, &mut || 1.0 / 240.0, &mut uneven()];
    for frame_time in clocks {
        let mut game = Game::new(&thorn());
        let (start, mut top) = (game.frog.position().y, i32::MAX);
        game.update(0.0, true, frame_time());
        while !game.is_grounded {
            game.update(0.0, false, frame_time());
            top = top.min(game.frog.position().y);
        }
        assert!((55..=57).contains(&(start - top)), "{} pixels", start - top);
        assert_eq!(game.frog.position().y, start);
    }
}

#[test]
fn the_frog_runs_up_the_hill_without_leaving_the_ground_or_the_view() {
    let (mut game, mut frame_time) = (Game::new(&thorn()), uneven());
    for _ in 0..42 {
        game.update(1.0, false, frame_time());
        assert!(game.is_grounded && game.camera.view().rect().contains_rect(game.frog.rect()));
    }
    assert_eq!(game.frog.rect().bottom(), 8 * TILE);
}

#[test]
fn a_very_long_frame_does_not_fall_through_a_plank() {
    let mut game = Game::new(&thorn());
    game.frog.teleport((29 * TILE, 0));
    game.update(0.0, false, 5.0);
    assert_eq!(game.frog.rect().bottom(), 7 * TILE);
}

#[test]
fn a_thorn_hurts_only_when_an_arm_comes_round() {
    let mut game = Game::new(&thorn());
    let inside = Point::new(game.thorns[0].x as i32 + 56, game.thorns[0].y as i32 + 29);
    let is_hurt = |step: &i32| {
        game.frog.teleport(inside);
        game.turn = *step as f32 / 10.0;
        game.update(0.0, false, 0.0);
        game.frog.position() != inside
    };
    let hurts = (0..63).filter(is_hurt).count();
    assert!((10..53).contains(&hurts), "{hurts} of 63 angles");
}
