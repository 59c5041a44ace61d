//! What rules can draw, and where its pictures come from.

use std::time::Duration;

use pixelpond_game::{Button, Fit, Look, Platformer, Rules};
use pixelpond_geom::{Point, Rect, Size};
use pixelpond_level::{Level, Memory};
use pixelpond_render::{Color, Direction, Frame, Image, SpriteSheet};

use super::{Show, Sketch, load, png};

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);
const BOX: Rect = Rect::new(32, -40, 16, 16);

fn floor() -> Level {
    Level::from_text("P.........\n##########").unwrap()
}

fn count(frame: &Frame, color: Color) -> usize {
    frame.to_rgba().chunks(4).filter(|&pixel| pixel == <[u8; 4]>::from(color)).count()
}

fn map_with_a_pictured_coin() -> Memory {
    let map = r#"<map orientation="orthogonal" width="9" height="4" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="4" tileheight="4" tilecount="1" columns="1">
         <image source="red.png" width="4" height="4"/></tileset>
        <objectgroup name="collision"><object id="1" x="0" y="48" width="144" height="16"/></objectgroup>
        <objectgroup name="things"><object id="2" name="player" x="8" y="32" width="10" height="14"/>
         <object id="3" name="coin" gid="1" x="60" y="44" width="4" height="4"/></objectgroup></map>"#;
    Memory::new()
        .with("map.tmx", map.as_bytes())
        .with("red.png", png(4, 4, &[255, 0, 0, 255].repeat(16)))
        .with("blue.png", png(3, 3, &[0, 0, 255, 255].repeat(9)))
}

#[test]
fn the_projects_sprite_comes_before_the_objects_which_comes_before_ours() {
    let colors = |files: &Memory, ticks| {
        let level = load(files, "map.tmx");
        let mut show = Show::new(Platformer::start(&level), &level);
        let frame = show.play(ticks, Button::RIGHT).world(level.bounds());
        (count(&frame, RED), count(&frame, BLUE))
    };
    let files = map_with_a_pictured_coin();
    assert_eq!(colors(&files, 0), (16, 0));
    assert_eq!(colors(&files, 120), (0, 0), "it is taken");
    let files = files.with("pixelpond.toml", "[sprites]\npickup = \"blue.png\"".as_bytes());
    assert_eq!(colors(&files, 0), (0, 9));
}

#[test]
fn a_missing_tag_gives_way_to_the_nearest() {
    let strip = Image::from_fn(3, 1, |x, _| Color::rgb(x as u8 + 1, 0, 0)).unwrap();
    let mut sheet = SpriteSheet::from_grid(&strip, Size::new(1, 1), Duration::from_secs(1));
    for (frame, tag) in ["Walk", "Jump", "Idle"].into_iter().enumerate() {
        sheet.add_tag(tag, frame..=frame, Direction::Forward);
    }
    for (tag, red) in [("run", 1), ("swim", 1), ("fall", 2), ("won", 3), ("whatever", 3)] {
        let sheet = sheet.clone();
        let mut show = Sketch::show(&floor(), move |stage| {
            stage.add_sheet("hero", &sheet);
            stage.sprite(Look::new("hero").tag(tag).fit(Fit::Stretched), BOX);
        });
        assert_eq!(count(&show.world(BOX), Color::rgb(red, 0, 0)), 256, "{tag}");
    }
}

#[test]
fn every_state_of_the_hero_has_pictures_of_its_own() {
    let tags = [
        "idle", "run", "jump", "fall", "land", "climb", "swim", "slide", "dash", "spawn", "dying",
        "won",
    ];
    let picture = |tag| {
        let draw = move |stage: &mut pixelpond_game::Stage| {
            stage.sprite(Look::new("hero").tag(tag), BOX);
        };
        Sketch::show(&floor(), draw).world(BOX.grown(8, 8))
    };
    let pictures = tags.map(picture);
    for (index, tag) in tags.iter().enumerate() {
        assert!(!pictures[..index].contains(&pictures[index]), "{tag}");
    }
}

#[test]
fn a_panel_covers_its_box_and_no_more() {
    for (fit, size) in [(Fit::Sliced, (77, 8)), (Fit::Sliced, (5, 30)), (Fit::Repeated, (21, 40))] {
        let rect = Rect::at(Point::new(20, -300), size.into());
        let mut show = Sketch::show(&floor(), move |stage| {
            stage.sprite(Look::new("gate").fit(fit), rect);
        });
        let frame = show.world(rect.grown(3, 3));
        let covered = frame.size().area() - count(&frame, frame.get(0, 0)) as u64;
        assert_eq!(covered, rect.size().area());
    }
}

#[test]
fn a_line_has_both_ends_and_one_pixel_a_step() {
    for (to, pixels) in [((47, -35), 16), ((35, -25), 16), ((32, -40), 1), ((40, -32), 9)] {
        let mut show = Sketch::show(&floor(), move |stage| stage.line(to, BOX.position(), RED));
        let frame = show.world(BOX);
        assert_eq!(count(&frame, RED), pixels);
        assert_eq!([frame.get(0, 0), frame.get(to.0 - BOX.x, to.1 - BOX.y)], [RED; 2]);
    }
}

#[test]
fn text_and_the_hud_are_on_screen_but_not_in_the_world() {
    let mut plain = Sketch::show(&floor(), |_| {});
    let mut show = Sketch::show(&floor(), |stage| {
        stage.hud_fill(Rect::new(2, 2, 5, 4), RED);
        stage.hud_styled(format_args!("{}", 42), (20, 2), BLUE);
        stage.text("over here", (80, 0));
    });
    let (screen, area) = (show.screen(), show.stage.view().rect());
    assert!(count(&screen, RED) == 20 && count(&screen, BLUE) > 10);
    assert!(show.world(area) == plain.world(area));
}

#[test]
fn a_bubble_names_the_players_keys() {
    let saying = |text: &'static str, keys: &[(&str, &str)]| {
        let mut show = Sketch::show(&floor(), move |stage| stage.bubble(text, (8, 0)));
        show.stage.set_key_names(keys);
        show.screen()
    };
    assert!(saying("{Jump} {x} {", &[("jump", "Z")]) == saying("Z {x} {", &[]));
    assert!(saying("{jump}", &[]) == saying("jump", &[]));
    assert!(saying("jump", &[]) != saying("Z", &[]));
}

#[test]
fn absurd_boxes_draw_without_a_panic() {
    let mut show = Sketch::show(&floor(), |stage| {
        let (least, most) = (i32::MIN, i32::MAX);
        for rect in [
            Rect::default(),
            Rect::new(5, 5, -3, -3),
            Rect::new(least, least, most, most),
            Rect::new(most, most, most, 1),
        ] {
            for fit in [Fit::Standing, Fit::Centered, Fit::Stretched, Fit::Repeated, Fit::Sliced] {
                stage.sprite(Look::new("nobody").fit(fit), rect);
                stage.sprite(Look::new("gate").fit(fit).mirrored(true), rect);
            }
            stage.fill(rect, RED);
            stage.hud_icon("key", rect);
            stage.bubble(&"w".repeat(500), rect.position());
            stage.text("far", rect.position());
        }
        stage.line((least, most), (most, least), RED);
    });
    assert_eq!(show.screen().size(), floor().view_size());
}
