//! The character and the camera.

use bevy_pixelpond::pixelpond::physics::{Event, Input, Solid};

use super::*;

const FIELD: &str = "\n#\n#\n#\n#\n#\n#.P...............................^.....\n########################################";

#[test]
fn a_character_moves_as_the_bare_hero_does_with_y_up() {
    let (mut app, level) = app_with_level(FIELD);
    let mut hero = Character::in_level(&level).hero;
    let entity = app.world_mut().spawn(Character::in_level(&level)).id();
    let floor = to_bevy(level.spawn()).y;
    let (mut highest, mut events) = (floor, Vec::new());
    for tick in 0..300 {
        let input = Input { right: true, jump: (10..50).contains(&tick), ..default() };
        app.world_mut().get_mut::<Character>(entity).unwrap().input = input;
        events.extend(run::<CharacterEvent>(&mut app, 1));
        hero.step(level.terrain(), input);
        assert_eq!(place(&app, entity), vec2(hero.feet().x as f32, -hero.feet().y as f32));
        highest = highest.max(place(&app, entity).y);
        if tick == 12 {
            assert!(app.world().get::<Character>(entity).unwrap().velocity().y > 100.0);
        }
    }
    assert!((55.0..=60.0).contains(&(highest - floor)), "it jumped {}", highest - floor);
    assert!(events.iter().any(|it| matches!(it.event, Event::Jumped { .. })));
    let hurt = events.iter().find(|it| matches!(it.event, Event::TouchedHazard { .. })).unwrap();
    assert_eq!((hurt.entity, hurt.feet.y), (entity, floor));
}

#[test]
fn a_solid_carries_a_character() {
    let (mut app, level) = app_with_level(FIELD);
    let entity = app.world_mut().spawn(Character::in_level(&level)).id();
    let mut lift = Solid::new((level.spawn().x - 16, level.spawn().y, 32, 8));
    lift.set_velocity((0, -1));
    app.world_mut().resource_mut::<Ground>().solids.add(lift);
    run::<CharacterEvent>(&mut app, 20);
    assert_eq!(place(&app, entity), to_bevy(level.spawn()) + vec2(0.0, 20.0));
}

#[test]
fn the_camera_keeps_the_character_in_view_and_stays_in_the_level() {
    let (mut app, level) = app_with_level(FIELD);
    let mut character = Character::in_level(&level);
    character.input.right = true;
    let hero = app.world_mut().spawn(character).id();
    let camera = app.world_mut().spawn((FollowCamera::new(hero), projection(160.0, 90.0))).id();
    let bounds = rect_to_bevy(level.bounds());
    for _ in 0..400 {
        app.update();
        let view = Rect::from_center_size(place(&app, camera), vec2(160.0, 90.0));
        assert!(view.contains(place(&app, hero)) && bounds.union(view) == bounds, "{view:?}");
        assert_eq!(view.min, view.min.round());
    }
    assert_eq!(place(&app, camera).x, bounds.max.x - 80.0);
}
