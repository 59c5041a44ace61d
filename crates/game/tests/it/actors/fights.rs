//! Health, damage, teams, swings, shots, stomps, blocks, drops and lives.

use pixelpond_game::{Button, Controls, Platformer, Recording, Rules};
use pixelpond_geom::{Rng, StableHash};
use pixelpond_testkit::allocations;

use super::{Project, boxed, standing};

const SWORD: &str = "[hero]\nattack = 'Sword'\n[actors.Sword]\nmove = 'held'\ndamage = 1\n";
const GUN: &str = "[hero]\nattack = 'Shot'\n[actors.Shot]\nmove = 'straight'\ndamage = 1\n";

#[test]
fn a_hit_takes_health_knocks_back_holds_the_game_and_leaves_the_hero_safe_for_a_while() {
    let settings = "[hero]\nhealth = 5\ninvulnerable = 2\n[actors.Thorn]\ndamage = 2";
    let mut run = Project::hall(settings, &boxed("Thorn", 64, 100, 900, 60)).run().spawned();
    run.until_event("right", "hurt");
    let (tick, x) = (run.game.tick(), run.body().x);
    assert_eq!((run.game.health(), run.status().health), (3, Some(3)));
    assert_eq!(run.hold(6, "right").game.tick(), tick);
    assert!(run.hold(10, "right").body().x < x - 8);
    run.until_event("right", "hurt");
    assert_eq!((run.game.tick() - tick, run.game.health()), (120, 1));
    run.until_event("right", "die");
    assert_eq!(run.game.health(), 0);
    run.until_event("none", "spawn");
    assert_eq!(run.game.health(), 5);
}

#[test]
fn spikes_and_a_fall_kill_whatever_the_health_and_the_ready_made_take_one() {
    for (rows, event) in
        [(["P.^.", "####"], "die"), (["P...", "##.."], "die"), (["P..N", "####"], "hurt")]
    {
        let mut run = Project::text("[hero]\nhealth = 3", "", &rows).run();
        run.until("right", |run| run.count("die") + run.count("hurt") > 0);
        assert_eq!(run.count(event), 1, "{rows:?}");
    }
}

#[test]
fn a_swing_hits_each_target_once_on_the_side_that_the_hero_faces() {
    let objects = standing("Post", 34) + &standing("Post", 40) + &standing("Back", 0);
    let mut run = Project::hall(
        &format!("{SWORD}[actors.Post]\nhealth = 3\n[actors.Back]\nhealth = 3"),
        &objects,
    )
    .run()
    .spawned();
    run.hold(100, "attack");
    assert_eq!((run.count("attack"), run.count("hit"), run.number_of("Sword")), (1, 2, 0));
    assert_eq!((run.the("Post").health(), run.the("Back").health()), (2, 3));
    run.hold(1, "left").attack();
    assert_eq!((run.the("Post").health(), run.the("Back").health()), (2, 2));
}

#[test]
fn a_press_during_a_freeze_is_not_lost() {
    let mut run =
        Project::hall(&format!("{SWORD}[actors.Post]\nhealth = 3"), &standing("Post", 34))
            .run()
            .spawned();
    run.until_event("attack", "hit");
    assert_eq!(run.hold(1, "jump").count("jump"), 0);
    assert_eq!(run.hold(4, "none").count("jump"), 1);
}

#[test]
fn a_hit_knocks_a_walker_back() {
    let mut run =
        Project::hall(&format!("{SWORD}[actors.A]\nhealth = 3\nmove = 'fall'"), &standing("A", 34))
            .run()
            .spawned();
    assert!((46..=54).contains(&run.attack().the("A").rect().x));
}

#[test]
fn a_shot_passes_through_unless_it_does_not_pierce() {
    for (keys, defeats) in [("", 2), ("pierces = false\n", 1)] {
        let objects = standing("A", 60) + &standing("A", 90);
        let mut run =
            Project::hall(&format!("{GUN}{keys}[actors.A]\nhealth = 1"), &objects).run().spawned();
        assert_eq!(run.attack().count("defeat"), defeats);
    }
}

#[test]
fn a_block_stands_in_the_way_and_stops_shots_until_it_is_broken() {
    let settings = format!("{GUN}[actors.Crate]\nsolid = true\nhealth = 2\n[actors.A]\nhealth = 9");
    let mut run =
        Project::hall(&settings, &(standing("Crate", 64) + &standing("A", 100))).run().spawned();
    assert_eq!(run.hold(60, "right").body().right(), 64);
    assert_eq!(run.attack().the("Crate").health(), 1);
    assert_eq!((run.attack().number_of("Crate"), run.the("A").health()), (0, 9));
    assert!(run.hold(30, "right").body().x > 64);
}

#[test]
fn a_stomp_takes_one_health_and_only_of_the_stompable() {
    for (is_stompable, expected) in [(true, (1, 0, 1)), (false, (0, 1, 2))] {
        let settings = format!("[actors.A]\nhealth = 2\ndamage = 1\nstompable = {is_stompable}");
        let mut run = Project::hall(&settings, &standing("A", 100)).run().spawned();
        run.game.place((108, 100).into());
        run.until("none", |run| run.count("stomp") + run.count("die") > 0);
        run.hold(12, "none");
        assert_eq!((run.count("stomp"), run.count("die"), run.the("A").health()), expected);
    }
}

#[test]
fn a_turret_fires_in_time_at_a_hero_in_sight_and_spares_its_own_team() {
    let settings = "[hero]\nhealth = 99\ninvulnerable = 0\n[actors.Turret]\nattack = 'Spit'\nattack_every = 1\n\
                    [actors.Spit]\nmove = 'straight'\ndamage = 1\n[actors.Friend]\nhealth = 1";
    let objects = boxed("solid", 0, 0, 16, 160)
        + &standing("Turret", 130)
        + &standing("Friend", 90)
        + &standing("Turret", 400);
    let mut run = Project::hall(settings, &objects).run();
    run.until("none", |run| run.game.tick() == 235);
    assert_eq!((run.count("attack"), run.game.health(), run.number_of("Friend")), (3, 96, 1));
}

#[test]
fn an_actor_of_the_heros_team_fights_the_enemies_and_not_the_hero() {
    let settings =
        "[actors.Dog]\nteam = 'hero'\nmove = 'chase'\ndamage = 1\n[actors.Rat]\nhealth = 2";
    let mut run = Project::hall(settings, &(standing("Dog", 0) + &standing("Rat", 100))).run();
    run.until_event("none", "defeat");
    assert_eq!((run.count("hit"), run.count("die")), (2, 0));
}

#[test]
fn the_ready_made_enemy_can_be_shot() {
    let mut run = Project::text(GUN, "", &["P.....N", "#######"]).run().spawned();
    assert_eq!((run.attack().count("defeat"), run.number_of("enemy")), (1, 0));
}

#[test]
fn a_dropped_key_opens_a_gate() {
    let settings = format!("{GUN}[actors.Guard]\nhealth = 1\ndrops = 'key'");
    let mut run = Project::text(&settings, "A=Guard", &["P..A..D.E", "#########"]).run().spawned();
    run.attack().until_event("right", "win");
    assert_eq!((run.count("key"), run.count("gate")), (1, 1));
}

#[test]
fn with_no_lives_left_the_level_starts_again() {
    let mut run = Project::text("[hero]\nlives = 2", "", &["Po.^", "####"]).run();
    run.until_event("right", "die");
    run.until_event("right", "spawn");
    assert_eq!((run.game.lives(), run.game.pickups()), (Some(1), (1, 1)));
    run.until_event("right", "game_over");
    run.until_event("none", "spawn");
    assert_eq!((run.game.lives(), run.game.pickups()), (Some(2), (0, 1)));
}

/// Every move, with shots and drops coming and going.
fn brawl() -> Project {
    let mut settings = "[hero]\nhealth = 4\nattack = 'held'\n".to_owned();
    let mut objects = boxed("solid", 400, 0, 16, 160);
    for attack in ["straight", "homing", "thrown", "held"] {
        settings += &format!("[actors.{attack}]\nmove = '{attack}'\ndamage = 1\nlasts = 1\n");
    }
    let movers = ["still", "fall", "patrol", "chase", "hop", "fly"];
    for (index, (movement, attack)) in
        (0..).zip(movers.into_iter().zip(["straight", "homing", "thrown"].repeat(2)))
    {
        let team = ["enemy", "hero"][index as usize % 2];
        settings += &format!(
            "[actors.{movement}]\nmove = '{movement}'\nteam = '{team}'\nhealth = 9999\ndamage = 1\nattack = '{attack}'\n"
        );
        objects += &standing(movement, 80 + 40 * index);
    }
    Project::hall(&settings, &objects)
}

fn random_controls(rng: &mut Rng) -> Controls {
    let buttons = [Button::LEFT, Button::RIGHT, Button::JUMP, Button::ATTACK];
    buttons
        .into_iter()
        .filter(|_| rng.chance(1, 2))
        .fold(Controls::NONE, |held, button| held | button)
}

#[test]
fn a_copy_of_a_fight_goes_on_as_the_original_does() {
    let (mut rng, mut game, mut events) =
        (Rng::new(2), Platformer::start(&brawl().load()), Vec::new());
    for _ in 0..300 {
        let (mut copy, before, held) = (game.clone(), game.clone(), random_controls(&mut rng));
        let hash = before.stable_hash();
        (0..10).for_each(|_| game.step(&[held], &mut events));
        (0..10).for_each(|_| copy.step(&[held], &mut Vec::new()));
        assert_eq!((copy.stable_hash(), before.stable_hash()), (game.stable_hash(), hash));
    }
    assert!(events.iter().filter(|event| event.name == "hit").count() > 50);
}

#[test]
fn a_warm_tick_of_a_fight_allocates_nothing() {
    let (mut rng, mut game, mut events) =
        (Rng::new(1), Platformer::start(&brawl().load()), Vec::with_capacity(256));
    let mut play = |rounds| {
        for _ in 0..rounds {
            let held = random_controls(&mut rng);
            events.clear();
            (0..10).for_each(|_| game.step(&[held], &mut events));
        }
    };
    play(6_000);
    assert_eq!(allocations(|| play(600)), 0);
}

#[test]
fn a_recording_of_a_fight_replays_and_notices_new_settings() {
    let level =
        |health| Project::hall(&format!("[hero]\nhealth = {health}\n{}", &GUN[7..]), "").load();
    let mut recording =
        Recording::parse("run", "30 none\n1 attack\n9 none", &Platformer::buttons()).unwrap();
    let end = recording.replay(&level(2), |_: &Platformer, _| {}).unwrap().game;
    recording.seal(&level(2), &end);
    let recording =
        Recording::parse("run", recording.to_text(&Platformer::buttons()), &Platformer::buttons())
            .unwrap();
    for (health, is_same) in [(2, true), (3, false)] {
        let replay = recording.replay(&level(health), |_: &Platformer, _| {}).unwrap();
        assert_eq!((replay.ends_as_recorded, replay.rules_changed), (Some(is_same), !is_same));
    }
}

#[test]
fn a_button_that_is_let_go_and_pressed_again_in_a_freeze_acts_again() {
    let settings = format!("{SWORD}[actors.Post]\nhealth = 9");
    let start = Project::hall(&settings, &standing("Post", 34)).run().spawned();
    for (first, second) in [("none", "attack"), ("attack", "none")] {
        let mut run = start.clone();
        run.until_event("attack", "hit");
        run.hold(1, "none").hold(1, "attack").hold(1, first).hold(30, second);
        assert_eq!(run.count("attack"), 2, "{first} {second}");
    }
}

#[test]
fn a_swing_spares_what_its_victim_drops() {
    let settings =
        format!("{SWORD}[actors.Big]\nhealth = 1\ndrops = 'Small'\n[actors.Small]\nhealth = 1");
    let mut run = Project::hall(&settings, &standing("Big", 34)).run().spawned();
    assert_eq!(run.attack().number_of("Small"), 1);
    assert_eq!(run.attack().number_of("Small"), 0);
}

#[test]
fn a_dropped_swing_plays_out_where_it_is() {
    let settings =
        format!("{GUN}[actors.Bomb]\nhealth = 1\ndrops = 'Blast'\n[actors.Blast]\nmove = 'held'");
    let mut run = Project::hall(&settings, &standing("Bomb", 90)).run().spawned();
    run.until_event("attack", "defeat");
    assert_eq!(run.hold(10, "none").the("Blast").rect().x, 90);
    assert_eq!(run.hold(10, "none").number_of("Blast"), 0);
}

#[test]
fn a_key_that_one_object_drops_locks_the_gate() {
    let guard = r#"<object type="Guard" x="40" y="144" width="16" height="16">
        <properties><property name="drops" value="key"/></properties></object>"#;
    let objects = guard.to_owned() + &boxed("gate", 100, 0, 16, 160);
    let project = Project::hall(&format!("{SWORD}[actors.Guard]\nhealth = 1"), &objects);
    assert!(project.run().hold(200, "right").body().right() <= 100);
    assert!(project.run().spawned().attack().hold(200, "right").body().x > 116);
}

#[test]
fn a_homing_shot_goes_for_a_solid_foe() {
    let settings = "[hero]\nattack = 'Bee'\n[actors.Bee]\nmove = 'homing'\ndamage = 1\n\
                    [actors.Turret]\nsolid = true\nhealth = 1";
    let mut run = Project::hall(settings, &boxed("Turret", 90, 90, 16, 16)).run().spawned();
    assert_eq!(run.attack().hold(60, "none").number_of("Turret"), 0);
}

#[test]
fn a_shot_gets_out_of_the_ground_that_it_begins_in_but_through_no_wall() {
    let gun = |way: &str| {
        format!(
            "[sprites]\nBall = 'ball.png'\n[actors.Gun]\nattack = 'Ball'\nattack_every = 1\n\
         [actors.Ball]\nmove = 'straight'\ndirection = '{way}'"
        )
    };
    let flown = |way, objects: String| {
        let project =
            Project::hall(&gun(way), &objects).with_picture("ball.png", (40, 40), |_, _| [255; 4]);
        let mut run = project.run();
        run.until_event("none", "attack");
        run.hold(20, "none").number_of("Ball")
    };
    assert_eq!(flown("up", standing("Gun", 100)), 1);
    assert_eq!(flown("left", standing("Gun", 100) + &boxed("solid", 109, 0, 60, 160)), 1);
    assert_eq!(flown("right", standing("Gun", 100) + &boxed("solid", 116, 0, 2, 160)), 0);
}
