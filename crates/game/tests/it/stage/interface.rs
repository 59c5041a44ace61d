//! What `[interface]` puts on the HUD, and text from Rust.

use pixelpond_game::{Controls, Stage, Target};
use pixelpond_geom::Rect;
use pixelpond_render::{Color, Frame, Image};

use super::{Show, Sketch};

const HALL: &str = "class A: Ogre\nP.......A\n#########";
const CAST: &str = "vars = { coins = 0, boots = false }\nhero.health = 3\nactors.Ogre.health = 4\n";

fn count(frame: &Frame, area: Rect, color: Color) -> usize {
    (0..area.w * area.h)
        .filter(|i| frame.get(area.x + i % area.w, area.y + i / area.w) == color)
        .count()
}

#[test]
fn each_gauge_shows_only_if_it_is_listed_and_follows_its_value() {
    let with = |show: &str| Show::in_project(&format!("{CAST}interface.show = [{show}]"), HALL);
    let bare = with("").screen();
    assert_ne!(with("'health'").screen(), bare);
    assert_eq!(with("'lives', 'boots', 'keys'").screen(), bare);
    let mut show = with("'coins'");
    let poor = show.screen();
    show.game.set_var("coins", 7);
    assert!(poor != bare && poor != show.screen());
    let mut show = with("'boots'");
    show.game.set_var("boots", true);
    assert_ne!(show.screen(), bare);

    let (mut show, red) = (with("'Ogre'"), pixelpond_game::palette::RED);
    let whole = count(&show.screen(), Rect::new(0, 0, 320, 14), red);
    let ogre = show.game.actors().find(|it| it.is("Ogre")).unwrap().id();
    show.game.hurt(Target::Actor(ogre), 2, (0, 0));
    assert_eq!(
        (whole, 2 * count(&show.play(30, Controls::NONE).screen(), Rect::new(0, 0, 320, 14), red)),
        (318, 318)
    );
}

#[test]
fn text_from_rust_is_translated_wrapped_and_has_its_keys_named() {
    let level =
        Show::in_project("[text.fr]\n'Press {jump}' = 'Appuie sur {jump}'\nSpace = 'Espace'", HALL)
            .stage
            .level()
            .clone();
    let screen = |draw: fn(&mut Stage)| {
        let mut show = Sketch::show(&level, draw);
        show.stage.set_key_names(&[("jump", "Space")]);
        show.stage.set_language("fr");
        show.screen()
    };
    assert_eq!(
        screen(|it| it.hud_text("Press {jump}", (4, 4))),
        screen(|it| it.hud_text("Appuie sur Espace", (4, 4)))
    );
    assert_eq!(
        screen(|it| assert_eq!(it.hud_wrapped("Press {jump}", (4, 4), 60, Color::WHITE).h, 20)),
        screen(|it| it.hud_styled("Appuie sur\nEspace", (4, 4), Color::WHITE))
    );
    assert_eq!(
        screen(|it| it.hud_image(&Image::from_fn(3, 2, |_, _| Color::WHITE).unwrap(), (5, 6))),
        screen(|it| it.hud_fill(Rect::new(5, 6, 3, 2), Color::WHITE))
    );
}
