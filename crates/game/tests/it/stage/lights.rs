//! `darkness` and `light` in a level.

use pixelpond_game::{Controls, Platformer};
use pixelpond_geom::Rect;
use pixelpond_mask::Mask;
use pixelpond_physics::Solid;
use pixelpond_render::Color;

use super::Show;

const ROOMS: &str = "..#....\nP.#....\n#######";

fn is_lit(show: &mut Show<Platformer>, x: i32, y: i32) -> bool {
    show.world(Rect::new(x, y, 1, 1)).get(0, 0) != Color::BLACK
}

#[test]
fn a_crater_lets_light_through_and_a_moving_solid_stops_it() {
    let mut show = Show::in_project("darkness = 1\nhero.light = 8", ROOMS);
    show.play(30, Controls::NONE);
    assert_eq!([28, 34, 46, 60].map(|x| is_lit(&mut show, x, 24)), [true, true, false, false]);
    show.game.terrain_mut().dig(Mask::filled(16, 8).at(32, 20));
    assert_eq!([24, 6].map(|y| is_lit(&mut show, 60, y)), [true, false]);
    show.game.solids_mut().add(Solid::new((52, 0, 1, 32)));
    assert_eq!([50, 60].map(|x| is_lit(&mut show, x, 24)), [true, false]);
}

#[test]
fn a_level_s_darkness_beats_the_project_s_and_a_solid_lamp_does_not_shade_itself() {
    assert!(is_lit(
        &mut Show::in_project("darkness = 1", &format!("darkness: 0\n{ROOMS}")),
        60,
        24
    ));
    let lamp = "[actors.Lamp]\nsolid = true\nlight = 3";
    let mut show = Show::in_project(lamp, "darkness: #000000\nclass A: Lamp\nP....A..\n########");
    assert_eq!([2, 60].map(|x| is_lit(&mut show, x, 4)), [false, true]);
}
