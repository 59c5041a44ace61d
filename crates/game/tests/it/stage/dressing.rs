//! Levels with no art of their own.

use pixelpond_game::{Button, Platformer, Rules, Stage};
use pixelpond_geom::{Point, Rect, Rng};
use pixelpond_level::{Level, Memory};
use pixelpond_physics::Role;

use super::{POND, Show, load, png};

fn assert_drawn_as_it_collides(level: &Level) {
    let bounds = level.bounds();
    let rgba = Stage::new(level).scene_mut().tiles_to_rgba(bounds).unwrap();
    let mut drawn = 0;
    for (index, pixel) in (0..).zip(rgba.chunks(4)) {
        let at = bounds.position() + Point::new(index % bounds.w, index / bounds.w);
        let roles = level.terrain().roles_at(at);
        let collides = roles.contains(Role::Solid) || roles.contains(Role::Hazard);
        assert_eq!(pixel[3], if collides { 255 } else { 0 }, "at {at:?}");
        drawn += u32::from(collides);
    }
    assert!(drawn > 0);
}

#[test]
fn ground_and_spikes_are_drawn_exactly_where_they_collide() {
    for seed in 0..8 {
        let mut rng = Rng::new(seed);
        let mut letter = || char::from(b"....###/\\^V<>&_"[rng.range(0..15) as usize]);
        let rows: Vec<String> = (0..6).map(|_| (0..12).map(|_| letter()).collect()).collect();
        assert_drawn_as_it_collides(&Level::from_text(&format!("P\n{}", rows.join("\n"))).unwrap());
    }
}

#[test]
fn so_are_free_shapes_at_any_tile_size() {
    for tile in [4, 8, 20, 32, 70] {
        let (far, near) = (tile * 5, tile * 3 / 2);
        let map = format!(
            r#"<map orientation="orthogonal" width="8" height="6" tilewidth="{tile}" tileheight="{tile}">
            <objectgroup name="collision">
             <object id="1" x="3" y="{far}"><polygon points="0,0 {far},-{near} {far},{tile} 0,{tile}"/></object>
             <object id="2" x="{far}" y="1" width="{near}" height="{near}"><ellipse/></object>
            </objectgroup></map>"#
        );
        let level = load(&Memory::new().with("map.tmx", map.into_bytes()), "map.tmx");
        assert!(!level.has_art());
        assert_drawn_as_it_collides(&level);
    }
}

#[test]
fn the_world_is_the_same_from_anywhere() {
    let mut show = Show::of(POND);
    show.play(105, Button::RIGHT);
    let bounds = show.stage.level().bounds();
    let whole = show.world(bounds);
    let mut rng = Rng::new(1);
    for _ in 0..20 {
        let part = Rect::new(rng.range(0..400), rng.range(60..190), 90, 60);
        show.stage.camera_mut().snap((rng.range(0..900), rng.range(0..250)));
        let expected = whole.to_image().sub_image(part).unwrap();
        assert!(show.world(part).to_image() == expected, "{part:?}");
    }
}

#[test]
fn the_sky_fills_a_view_of_any_size() {
    let mut show = Show::of("P\n#");
    let mut frame = show.screen();
    for area in [Rect::new(-700, -2000, 40, 1500), Rect::new(5000, -900, 2000, 30)] {
        show.stage.render_area(&show.game, area, Default::default(), &mut frame);
        let sky = show.world(area);
        assert_ne!(frame.get(0, area.h - 1), sky.get(0, area.h - 1));
    }
    assert!(show.screen() == Show::of("P\n#").screen());
}

#[test]
fn dug_ground_shows_its_holes() {
    let level = Level::from_text("..P..\n#&&&#\n#&&&#\n#####").unwrap();
    let mut show = Show::new(Platformer::start(&level), &level);
    let before = show.world(level.bounds());
    show.play(50, Button::DOWN);
    show.game.place(Point::new(8, -100));
    show.stage.snap(&show.game, 0);
    let after = show.world(level.bounds());
    let mut dug = 0;
    for (x, y) in (16..64).flat_map(|x| (16..48).map(move |y| (x, y))) {
        let is_dug = !show.game.terrain().unwrap().roles_at((x, y)).contains(Role::Solid);
        assert_eq!(before.get(x, y) != after.get(x, y), is_dug, "at {x},{y}");
        dug += u32::from(is_dug);
    }
    assert!(dug > 50);
}

#[test]
fn what_kills_or_carries_is_marked_where_the_art_does_not_show_it() {
    let draw = |properties: &str, class: &str, x: i32, y: i32| {
        let map = format!(
            r#"<map orientation="orthogonal" width="20" height="9" tilewidth="16" tileheight="16">{properties}
            <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
             <image source="art.png" width="16" height="16"/></tileset>
            <objectgroup name="decor"><object gid="1" x="160" y="64" width="16" height="16"/></objectgroup>
            <objectgroup name="things"><object type="solid" x="0" y="112" width="64" height="32"/>
             <object type="start" x="8" y="96" width="16" height="16"/>
             <object type="{class}" x="{x}" y="{y}" width="16" height="16"/></objectgroup></map>"#
        );
        let files = Memory::new()
            .with("map.tmx", map.into_bytes())
            .with("art.png", png(16, 16, &[200; 1024]));
        let level = load(&files, "map.tmx");
        Show::new(Platformer::start(&level), &level).world(level.bounds())
    };
    let bare = draw("", "nothing", 0, 0);
    for class in ["saw", "one_way"] {
        assert!(draw("", class, 96, 48) != bare, "{class} in thin air");
        assert!(draw("", class, 160, 48) == bare, "{class} on its art");
    }
    assert!(draw("", "saw", 96, 128) == bare, "the bottom of a pit");
    assert!(
        draw(
            r#"<properties><property name="mark_unseen" type="bool" value="false"/></properties>"#,
            "saw",
            96,
            48
        ) == bare
    );
}
