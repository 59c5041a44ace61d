//! Ice, conveyors and water that kills.

use pixelpond_game::Rules;

use super::{Project, boxed, standing};
use crate::run::Run;

fn floor(class: &str, properties: &str) -> String {
    let properties = properties.split_whitespace().map(|it| {
        let (name, value) = it.split_once('=').unwrap();
        format!(r#"<property name="{name}" value="{value}"/>"#)
    });
    let properties: String = properties.collect();
    format!(
        r#"<object type="{class}" x="0" y="160" width="900" height="16"><properties>{properties}</properties></object>"#
    )
}

#[test]
fn the_hero_slides_farther_on_ice() {
    let slide = |objects: &str| {
        let mut run = Project::hall("", objects).run().spawned();
        let x = run.hold(120, "right").body().x;
        run.hold(200, "none").body().x - x
    };
    let (plain, icy) = (slide(""), slide(&floor("ice", "")));
    assert!(icy > 4 * plain && icy > 20, "{plain} and {icy}");
}

#[test]
fn a_conveyor_carries_the_hero_walkers_and_squares() {
    for (direction, way) in [("right", 1), ("left", -1)] {
        let belt = floor("conveyor", &format!("speed=3 direction={direction}"));
        let mut run = Project::hall(
            "[actors.A]\nmove = 'fall'",
            &(belt + &standing("A", 400) + &standing("square", 500)),
        )
        .run()
        .spawned();
        run.game.place((200, 160).into());
        let places = |run: &Run| [run.body().x, run.the("A").rect().x, run.the("square").rect().x];
        let (before, after) = (places(run.hold(30, "none")), places(run.hold(60, "none")));
        assert!(
            before.iter().zip(after).all(|(before, after)| (after - before - 48 * way).abs() <= 4),
            "{before:?} {after:?}"
        );
    }
}

#[test]
fn deadly_water_kills_and_other_water_does_not() {
    let pond = boxed("pond", 64, 120, 64, 40);
    for (rule, deaths) in [("'water'", 0), ("{ role = 'water', deadly = true }", 1)] {
        let mut run = Project::hall(&format!("[roles]\npond = {rule}"), &pond).run().spawned();
        assert_eq!(run.hold(50, "right").count("die"), deaths);
    }
}
