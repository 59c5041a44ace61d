//! What hits is what is drawn.

use std::collections::BTreeSet;

use pixelpond_game::{Controls, Event, Harm, Mechanic, Outline, Platformer, Rules, Stage, With};
use pixelpond_geom::{Fixed, Hasher, Point, Rect, Rng, StableHash};
use pixelpond_level::Level;
use pixelpond_render::{Content, Frame, Planes};

use super::{Project, all, boxed, standing};

const PINK: [u8; 4] = [255, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

/// Notes where harm would land, and lets none.
#[derive(Clone)]
struct Spy(Vec<Point>);

impl StableHash for Spy {
    fn hash_into(&self, _: &mut Hasher) {}
}

impl Mechanic for Spy {
    fn start(_: &Level, _: &mut Platformer) -> Self {
        Self(Vec::new())
    }

    fn step(&mut self, _: &mut Platformer, _: Controls, _: &mut Vec<Event>) {}

    fn harm(&mut self, _: &Platformer, harm: Harm) -> Option<Harm> {
        self.0.push(harm.at);
        None
    }
}

/// The pink pixels that the renderer draws in `area` once the actors of class `hidden` are gone.
fn drawn(game: &Platformer, hidden: &str, area: Rect, stage: &mut Stage) -> BTreeSet<(i32, i32)> {
    let (mut alone, mut frame) = (game.clone(), Frame::new(0, 0));
    all(game, hidden).for_each(|actor| assert!(alone.remove(actor.id())));
    stage.snap(&alone, game.tick().into());
    stage.render_area(&alone, area, Content::World, &mut frame);
    let rgba = frame.to_rgba();
    let pink = (0..).zip(rgba.chunks(4)).filter(|(_, pixel)| *pixel == PINK);
    pink.map(|(index, _)| (area.x + index % area.w, area.y + index / area.w)).collect()
}

fn random_pair(rng: &mut Rng) -> Project {
    let (mut settings, mut objects, mut sizes) = (String::new(), String::new(), Vec::new());
    for (class, keys) in [("A", "team = 'hero'\ndamage = 1"), ("B", "health = 1")] {
        let [faces, direction] = [(); 2].map(|()| if rng.chance(1, 2) { "left" } else { "right" });
        let (w, h, ms) = (rng.range(1..80), rng.range(1..20), rng.range(10..70));
        settings += &format!(
            "[sprites.{class}]\nfile = '{class}.png'\nframe = [{w}, {h}]\nframe_ms = {ms}\nfaces = '{faces}'\n\
             [actors.{class}]\ndirection = '{direction}'\n{keys}\n"
        );
        // With no size it is a point.
        let side = rng.range(0..3) * rng.range(1..20);
        objects += &boxed(class, rng.range(190..210), rng.range(76..84) - side, side, side);
        sizes.push((format!("{class}.png"), (w * rng.range(1..5), h), rng.range(2..24)));
    }
    sizes.into_iter().fold(Project::hall(&settings, &objects), |project, (name, size, rarity)| {
        let faint = [255, 0, 255, 20];
        project.with_picture(&name, size, |_, _| {
            if rng.chance(1, rarity) {
                PINK
            } else if rng.chance(1, 4) {
                faint
            } else {
                CLEAR
            }
        })
    })
}

#[test]
fn two_random_actors_hit_exactly_where_their_drawn_pixels_meet() {
    let (mut rng, area, mut hits, mut near_misses) =
        (Rng::new(14), Rect::new(130, 40, 160, 70), 0, 0);
    for trial in 0..150 {
        let level = random_pair(&mut rng).load();
        let (mut game, mut stage) = (With::<Spy>::start(&level), Stage::new(&level));
        for tick in 0..10 {
            game.step(&[], &mut Vec::new());
            let [a, b] = ["B", "A"].map(|hidden| drawn(&game.game, hidden, area, &mut stage));
            let shared: Vec<_> = a.intersection(&b).map(|&at| Point::from(at)).collect();
            match std::mem::take(&mut game.mechanic.0)[..] {
                [] => assert_eq!(shared, [], "trial {trial}, tick {tick}"),
                [at] => assert!(
                    shared.contains(&at),
                    "trial {trial}, tick {tick}: {at:?} is not in {shared:?}"
                ),
                ref more => panic!("{more:?}"),
            }
            let frames: Vec<_> = game.game.actors().map(|actor| actor.hitbox().rect()).collect();
            hits += usize::from(!shared.is_empty());
            near_misses += usize::from(shared.is_empty() && frames[0].overlaps(frames[1]));

            game.collision_shapes(&mut |outline, shape| {
                let pixels = if matches!(outline, Outline::Hazard(_)) { &a } else { &b };
                let shape = shape.unwrap();
                assert_eq!(shape.mask().count() as usize, pixels.len());
                assert!(pixels.iter().all(|&(x, y)| shape.overlaps_rect(Rect::new(x, y, 1, 1))));
            });
        }
    }
    assert!(hits > 200 && near_misses > 200, "{hits} hits and {near_misses} near misses");
}

#[test]
fn a_shot_at_300_pixels_a_tick_hits_a_wire_of_one_pixel() {
    let settings = "[hero]\nattack = 'Shot'\n[sprites]\nShot = 'dot.png'\nWire = 'wire.png'\n\
                    [actors.Shot]\nmove = 'straight'\nspeed = 1125\ndamage = 1\n[actors.Wire]\nhealth = 2";
    for (x, bottom, health) in (400..700).step_by(23).map(|x| (x, 160, 1)).chain([(500, 152, 2)]) {
        let project = Project::hall(settings, &boxed("Wire", x, bottom - 40, 1, 40))
            .with_picture("dot.png", (1, 1), |_, _| PINK)
            .with_picture("wire.png", (1, 40), |_, _| PINK);
        let mut run = project.run().spawned();
        assert_eq!(run.hold(1, "attack").the("Shot").velocity().x, 300.into());
        assert_eq!(run.hold(20, "none").the("Wire").health(), health, "at {x}");
    }
}

#[test]
fn two_fast_shots_that_cross_between_ticks_meet() {
    let settings = "[actors.A]\nmove = 'straight'\nspeed = 300\ndirection = 'right'\nteam = 'hero'\ndamage = 1\n\
                    [actors.B]\nmove = 'straight'\nspeed = 300\ndirection = 'down'\nhealth = 1";
    for (late_by, defeats) in [(0, 1), (12, 0)] {
        let objects = boxed("A", 160 - late_by, 80, 2, 2) + &boxed("B", 200, 40, 2, 2);
        assert_eq!(
            Project::hall(settings, &objects).run().hold(3, "none").count("defeat"),
            defeats
        );
    }
}

fn ring(settings: &str) -> Project {
    let settings = format!(
        "{settings}\n[sprites]\nRing = 'ring.png'\nhero = 'hero.png'\n[actors.Ring]\ndamage = 1"
    );
    let is_on_ring =
        |x: i32, y: i32| (28 * 28..32 * 32).contains(&((x - 32).pow(2) + (y - 32).pow(2)));
    Project::hall(&settings, &boxed("Ring", -8, 121, 64, 64))
        .with_picture("ring.png", (64, 64), |x, y| if is_on_ring(x, y) { PINK } else { CLEAR })
        .with_picture("hero.png", (2, 14), |_, _| [255; 4])
}

#[test]
fn the_hero_stands_unhurt_in_the_hole_of_a_ring() {
    let mut run = ring("").run();
    run.hold(200, "none");
    assert!(run.the("Ring").rect().contains_rect(run.body()));
    assert_eq!(run.count("die"), 0);
    run.until_event("right", "die");
    assert!((52..56).contains(&run.body().right()), "{:?}", run.body());
}

#[test]
fn a_thin_hero_who_is_hurt_by_pixels_gets_nearer() {
    let mut run = ring("[hero]\nhurtbox = 'pixels'").run().spawned();
    run.until_event("right", "die");
    assert!((52..56).contains(&(run.body().center().x + 1)), "{:?}", run.body());
}

#[test]
fn a_sprite_that_faces_left_is_mirrored_to_go_right() {
    for (faces, direction, is_as_drawn) in
        [("left", "left", true), ("left", "right", false), ("right", "left", false)]
    {
        let settings = format!(
            "[sprites]\nA = {{ file = 'a.png', faces = '{faces}' }}\n[actors.A]\ndirection = '{direction}'"
        );
        let project =
            Project::hall(&settings, &standing("A", 96))
                .with_picture("a.png", (16, 1), |x, _| if x == 0 { PINK } else { CLEAR });
        assert_eq!(
            project.run().the("A").hitbox().bounds(),
            Some(Rect::new(if is_as_drawn { 96 } else { 111 }, 159, 1, 1))
        );
    }
}

#[test]
fn each_animation_may_be_a_strip_of_its_own() {
    let settings = "[sprites]\nA = { frame = [8, 8], animations = { idle = 'idle.png', run = 'run.png' } }\n[actors.A]\nmove = 'chase'";
    let project = Project::hall(settings, &standing("A", 200))
        .with_picture("idle.png", (8, 8), |_, _| PINK)
        .with_picture("run.png", (16, 8), |_, y| if y > 5 { PINK } else { CLEAR });
    let mut run = project.run().spawned();
    assert_eq!(run.the("A").hitbox().mask().count(), 64);
    assert_eq!(run.hold(50, "right").the("A").hitbox().mask().count(), 16);
}

#[test]
fn between_ticks_nothing_jumps_when_an_actor_is_removed() {
    let settings =
        "[sprites]\nA = 'a.png'\n[actors.A]\nmove = 'patrol'\nspeed = 7.5\ndirection = 'right'";
    let level = Project::hall(settings, &(standing("A", 100) + &standing("A", 110)))
        .with_picture("a.png", (7, 7), |_, _| PINK)
        .load();
    let pink_columns = |removes_first: bool, between: Fixed| {
        let (mut game, mut stage) = (Platformer::start(&level), Stage::new(&level));
        let (mut planes, mut hud) = (Planes::new(), Frame::new(0, 0));
        stage.snap(&game, 0);
        for tick in 0..10 {
            if removes_first && tick == 9 {
                let first = game.actors().next().unwrap().id();
                game.remove(first);
            }
            game.step(&[], &mut Vec::new());
            stage.tick(&game, &[]);
            stage.render_planes(&game, between, &mut planes, &mut hud);
        }
        let columns = planes.iter().flat_map(|plane| {
            let pink = (0..).zip(plane.pixels().chunks(4)).filter(|(_, pixel)| *pixel == PINK);
            pink.map(move |(index, _)| plane.offset().x.floor() + index % plane.size().w)
        });
        columns.collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>()
    };
    let both = pink_columns(false, Fixed::HALF);
    assert_eq!((both.len(), pink_columns(false, Fixed::ONE)[0]), (14, both[0] + 1));
    assert_eq!(pink_columns(true, Fixed::HALF), both[7..]);
}
