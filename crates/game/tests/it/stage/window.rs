//! Drawing between ticks.

use pixelpond_game::{Button, Controls, Platformer};
use pixelpond_geom::{Fixed, Vector};
use pixelpond_render::{Frame, Planes};

use super::{POND, Show};

fn planes(show: &mut Show<Platformer>, between: Fixed) -> Planes {
    let (mut planes, mut hud) = (Planes::new(), Frame::new(0, 0));
    show.stage.render_planes(&show.game, between, &mut planes, &mut hud);
    assert_eq!(hud.size(), show.stage.view().size);
    planes
}

#[test]
fn at_rest_a_window_shows_the_same_bytes_as_a_picture() {
    let mut show = Show::of(".P.....E\n###~~###\n########");
    let planes = planes(show.play(200, Controls::NONE), Fixed::HALF);
    let [plane] = planes.iter().collect::<Vec<_>>()[..] else { panic!("{planes:?}") };
    assert_eq!(plane.offset(), Vector::ZERO);
    assert!(plane.pixels() == show.screen().pixels());
}

#[test]
fn a_running_hero_holds_still_on_screen_between_ticks() {
    let mut show = Show::of(&format!("P\n{}", "#".repeat(90)));
    show.play(300, Button::RIGHT);
    let mut places = Vec::new();
    for _ in 0..8 {
        show.play(1, Button::RIGHT);
        for fifths in 1..5 {
            let planes = planes(&mut show, Fixed::ratio(fifths, 5));
            let hero = planes.iter().find(|plane| plane.size().w == 24).unwrap();
            places.push(hero.offset().x);
        }
    }
    let spread = *places.iter().max().unwrap() - *places.iter().min().unwrap();
    assert!(spread < Fixed::ratio(1, 10), "{spread}");
}

#[test]
fn drawing_a_tick_changes_no_later_picture() {
    let (mut watched, mut unwatched) = (Show::of(POND), Show::of(POND));
    for _ in 0..110 {
        planes(watched.play(1, Button::RIGHT), Fixed::HALF);
    }
    assert!(watched.screen() == unwatched.play(110, Button::RIGHT).screen());
}

#[test]
fn a_lift_glides_with_its_rider() {
    let mut show = Show::of(".P..........\n===+++++++++\n............\n############");
    let mut glided = 0;
    show.play(60, Controls::NONE);
    for _ in 0..40 {
        let planes = planes(show.play(1, Controls::NONE), Fixed::HALF);
        let mut between = planes.iter().filter(|plane| plane.offset().x.fract() != Fixed::ZERO);
        glided += u32::from(between.any(|plane| plane.size().w == 48));
    }
    assert!(glided > 20, "{glided}");
}
