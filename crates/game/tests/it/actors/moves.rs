//! Each value of the key `move`.

use pixelpond_geom::Point;

use super::{Project, boxed, standing};
use crate::run::Run;

/// Where the one actor's top left corner is after each of `ticks`.
fn path(run: &mut Run, ticks: usize) -> Vec<Point> {
    (0..ticks).map(|_| run.hold(1, "none").the("A").rect().position()).collect()
}

fn span(values: impl Iterator<Item = i32> + Clone) -> (i32, i32) {
    (values.clone().min().unwrap(), values.max().unwrap())
}

fn in_hall(keys: &str, object: &str) -> Run {
    Project::hall(&format!("[actors.A]\n{keys}"), object).run()
}

#[test]
fn still_hangs_and_fall_lands() {
    let object = boxed("A", 100, 40, 16, 16);
    assert_eq!(path(&mut in_hall("", &object), 100)[99], Point::new(100, 40));
    assert_eq!(path(&mut in_hall("move = 'fall'", &object), 100)[99], Point::new(100, 144));
}

#[test]
fn speed_is_tiles_a_second_and_zero_stands_still() {
    for (speed, gone) in [(3, 48), (0, 0)] {
        let mut run = in_hall(
            &format!("move = 'patrol'\ndirection = 'right'\nspeed = {speed}"),
            &standing("A", 100),
        );
        let path = path(&mut run, 71);
        assert!((path[70].x - path[10].x - gone).abs() <= 1, "{path:?}");
    }
}

#[test]
fn an_objects_property_beats_its_class() {
    let object = r#"<object type="a" x="100" y="40" width="16" height="16"><properties><property name="move" value="still"/></properties></object>"#;
    assert_eq!(path(&mut in_hall("move = 'fall'", object), 60)[59].y, 40);
}

#[test]
fn patrol_turns_at_a_ledge_and_at_a_wall() {
    let mut run =
        Project::text("[actors.A]\nmove = 'patrol'", "A=A", &["P....A.#", "##.#####"]).run();
    let path = path(&mut run, 600);
    assert_eq!(
        (span(path.iter().map(|at| at.x)), span(path.iter().map(|at| at.y))),
        ((48, 96), (0, 0))
    );
}

#[test]
fn chase_needs_the_hero_in_sight() {
    let came = |keys: &str, row: &str| {
        let mut run = Project::text(
            &format!("[actors.A]\nmove = 'chase'\n{keys}"),
            "A=A",
            &[row, "##########"],
        )
        .run();
        let path = path(&mut run, 90);
        path[0].x - path[89].x
    };
    assert!(came("", "P.....A") > 40);
    assert_eq!(came("sight = 4", "P.....A"), 0);
    assert_eq!(came("", "P..#..A"), 0);
}

#[test]
fn hop_rises_by_its_jump_toward_the_hero() {
    let path = path(&mut in_hall("move = 'hop'\njump = 3", &standing("A", 140)), 100);
    assert!((144 - span(path.iter().map(|at| at.y)).0 - 48).abs() <= 3, "{path:?}");
    assert!(path[99].x < 130 && path[99].y == 144);
}

#[test]
fn fly_hovers_until_it_sees_the_hero_and_then_gets_there() {
    assert_eq!(
        path(&mut in_hall("move = 'fly'", &boxed("A", 300, 60, 8, 8)), 100)[99],
        Point::new(300, 60)
    );
    in_hall("move = 'fly'\ndamage = 1", &boxed("A", 90, 60, 8, 8)).until_event("none", "die");
}

#[test]
fn path_goes_there_and_back() {
    let path = path(&mut in_hall("move = 'path'\nmove_y = -2", &standing("A", 100)), 120);
    assert_eq!((path[59], path[119]), (Point::new(100, 112), Point::new(100, 144)));
}

#[test]
fn a_solid_one_on_a_path_carries_the_hero() {
    let mut run =
        in_hall("move = 'path'\nsolid = true\nmove_y = -6\nspeed = 1", &boxed("A", 8, 160, 32, 8));
    run.hold(180, "none");
    assert_eq!((run.body().bottom(), run.the("A").rect().y), (112, 112));
}

#[test]
fn a_straight_shot_goes_at_a_wall_or_when_its_time_is_up() {
    let wall = standing("A", 100) + &boxed("solid", 200, 0, 16, 160);
    let mut run = in_hall("move = 'straight'\ndirection = 'right'", &wall);
    assert_eq!(run.until_event("none", "impact"), 32);
    assert_eq!(run.number_of("A"), 0);
    let mut run = in_hall("move = 'straight'\ndirection = 'right'\nlasts = 0.25", &wall);
    assert_eq!(run.until("none", |run| run.number_of("A") == 0), 15);
}

#[test]
fn homing_turns_to_the_hero_and_straight_does_not() {
    for (movement, deaths) in [("homing", 1), ("straight", 0)] {
        let keys = format!("move = '{movement}'\ndirection = 'left'\ndamage = 1\nspeed = 4");
        assert_eq!(
            in_hall(&keys, &boxed("A", 100, 90, 4, 4)).hold(120, "none").count("die"),
            deaths
        );
    }
}

#[test]
fn thrown_arcs_over_and_comes_down_on_the_hero() {
    let mut run =
        in_hall("attack = 'Rock'\n[actors.Rock]\nmove = 'thrown'\ndamage = 1", &standing("A", 90));
    run.until_event("none", "attack");
    assert!(run.hold(15, "none").the("Rock").rect().bottom() < 130);
    assert!(run.until_event("none", "die") < 20);
}

#[test]
fn far_actors_sleep_until_the_hero_comes_and_shots_never_do() {
    let objects = boxed("A", 1500, 40, 16, 16) + &boxed("Shot", 1600, 40, 4, 4);
    let mut run =
        in_hall("move = 'fall'\n[actors.Shot]\nmove = 'straight'\ndirection = 'right'", &objects)
            .spawned();
    assert!(run.the("Shot").rect().x > 1650);
    let two_views = 2 * Project::hall("", "").load().view_size().w;
    run.until("right", |run| run.the("A").rect().y > 40);
    assert!((1500 - run.body().center().x - two_views).abs() < 12, "{:?}", run.body());
}

#[test]
fn a_role_makes_a_class_a_ready_made_kind() {
    let mut run = in_hall("role = 'spring'\nheight = 5", &standing("A", 64)).spawned();
    run.until_event("right", "spring");
    let highest = (0..60).map(|_| run.hold(1, "none").body().bottom()).min().unwrap();
    assert!((160 - highest - 80).abs() <= 2, "{highest}");
}

#[test]
fn a_falling_rock_waits_for_the_hero_and_breaks_where_it_lands() {
    let project = Project::hall("", &boxed("FallingRock", 100, 64, 16, 16));
    let mut run = project.run();
    assert_eq!(run.hold(200, "none").the("FallingRock").rect().y, 64);
    run.until("right", |run| run.body().x >= 96);
    let mut runner = run.clone();
    run.until_event("none", "die");
    runner.until_event("right", "defeat");
    assert_eq!((runner.count("die"), runner.hold(9, "none").number_of("FallingRock")), (0, 0));
}

#[test]
fn a_patrol_of_any_speed_keeps_to_its_ledge() {
    for speed in [30, 100, 400] {
        let settings = format!("[actors.Bug]\nmove = 'patrol'\nspeed = {speed}");
        let mut run =
            Project::text(&settings, "A=Bug", &["P.......A.....", "####.######.##"]).run();
        for _ in 0..120 {
            assert!(
                (80..176).contains(&run.hold(1, "none").the("Bug").rect().center().x),
                "{speed}"
            );
        }
    }
}

#[test]
fn what_is_thrown_down_does_not_rise_first() {
    let settings = "[actors.Bomb]\nmove = 'thrown'\ndirection = 'down'";
    let mut run = Project::hall(settings, &boxed("Bomb", 100, 0, 8, 8)).run();
    assert!(run.hold(2, "none").the("Bomb").rect().y > 0);
}

#[test]
fn a_crate_presses_the_plate_that_it_is_on_and_not_one_that_it_carries() {
    for (y, presses) in [(128, 1), (144, 0)] {
        let objects = boxed("plate", 100, 140, 16, 4) + &boxed("Crate", 100, y, 16, 16);
        let mut run = Project::hall("[actors.Crate]\nsolid = true", &objects).run();
        assert_eq!(run.hold(5, "none").count("switch"), presses);
    }
}
