//! What the camera follows.

use pixelpond_game::{Button, Controls, Platformer, Rules};
use pixelpond_level::{Level, Memory};

use super::{POND, Show, load, png};

#[test]
fn it_keeps_the_hero_in_view_inside_the_level_and_comes_to_rest() {
    let mut show = Show::of(&format!("{}P\n{}", ".\n".repeat(20), "#".repeat(80)));
    let bounds = show.stage.level().bounds();
    for _ in 0..500 {
        let view = show.play(1, Button::RIGHT).stage.view().rect();
        assert!(bounds.contains_rect(view) && view.contains_rect(show.game.status().body));
    }
    assert!(show.stage.view().position.x > 500);
    assert!(show.play(120, Controls::NONE).stage.camera_mut().is_at_rest());
}

#[test]
fn it_goes_with_the_flown_cube_and_glides_back() {
    let mut show = Show::of(&format!("{}..UP\n{}", ".\n".repeat(12), "#".repeat(80)));
    show.play(40, Controls::NONE).play(1, Button::CUBE).play(500, Button::RIGHT);
    let status = show.game.status();
    let view = show.stage.view().rect();
    assert!(view.contains_rect(status.focus.unwrap()) && !view.overlaps(status.body));
    for _ in 0..120 {
        let before = show.stage.view().position.x;
        assert!(before - show.play(1, Button::RECALL).stage.view().position.x < view.w / 4);
    }
    assert!(show.stage.view().rect().contains_rect(status.body));
}

#[test]
fn a_cuboc_level_has_cubocs_camera() {
    let (red, black, white) = ([255, 0, 0, 255], [0, 0, 0, 255], [255; 4]);
    let pixels = [vec![red], vec![black; 59], vec![white; 60]].concat();
    let level = load(&Memory::new().with("a.png", png(60, 2, pixels.as_flattened())), "a.png");
    let mut show = Show::new(Platformer::start(&level), &level);
    assert_eq!(show.stage.view().rect().center(), show.game.status().body.center());
    // At 2 pixels a tick, closing a thirtieth of the gap each tick leaves it about 60 behind.
    show.play(300, Button::RIGHT);
    let lag = show.game.status().body.center().x - show.stage.view().rect().center().x;
    assert!((55..=62).contains(&lag), "{lag}");
}

#[test]
fn a_reload_leaves_it_where_it_is() {
    let mut show = Show::of(POND);
    let before = show.play(120, Button::RIGHT).stage.view();
    show.stage.reload(&Level::from_text(&POND.replace("OOO", "###")).unwrap());
    assert_eq!((show.stage.view(), show.stage.now()), (before, 120));
}

#[test]
fn a_snap_forgets_the_past() {
    let mut show = Show::of(POND);
    let (start, picture) = (show.game.clone(), show.screen());
    show.play(105, Button::RIGHT).game = start;
    show.stage.snap(&show.game, 0);
    assert!(show.screen() == picture);
}

#[test]
fn it_moves_into_the_room_that_the_hero_enters() {
    let Some(shared) = pixelpond_testkit::shared_dir() else { return };
    let path = shared.join("corpus/ldtk-samples/WorldMap_GridVania_layout.ldtk");
    let level = Level::load(path).unwrap();
    let mut show = Show::new(Platformer::start(&level), &level);
    assert!(level.rooms().len() > 5);
    for room in level.rooms() {
        show.game.place(room.bounds.center());
        show.stage.tick(&show.game, &[]);
        assert_eq!(show.stage.camera_mut().bounds(), Some(room.bounds));
    }
}
