//! Loose squares, alone and with lifts, water and the hero.

use pixelpond_geom::{Fixed, Point, Rect, Rng, StableHash};
use pixelpond_mask::Mask;
use pixelpond_physics::{
    Event, Hero, Solid, Solids, Square, SquareEvent, SquareId, SquareSettings, Squares, Terrain,
};

use crate::support::*;

struct Scene {
    terrain: Terrain,
    solids: Solids,
    squares: Squares,
    hero: Option<Hero>,
}

impl Scene {
    fn new(terrain: Terrain) -> Self {
        Self { terrain, solids: Solids::new(), squares: Squares::default(), hero: None }
    }

    /// Adds a square with its top left corner here.
    fn add(&mut self, x: i32, y: i32) -> SquareId {
        self.squares.spawn(&self.terrain, &self.solids, (x + 4, y + 4)).unwrap()
    }

    fn run(&mut self, names: &str, ticks: usize) -> Vec<SquareEvent> {
        let mut events = Vec::new();
        for _ in 0..ticks {
            self.solids.step();
            let bystander = self.hero.as_ref().map(Hero::rect);
            events.extend(self.squares.step(&self.terrain, &self.solids, bystander.as_slice()));
            if let Some(hero) = &mut self.hero {
                let step =
                    hero.step_among(&self.terrain, &self.solids, &mut self.squares, buttons(names));
                assert!(!step.events().iter().any(|event| matches!(event, Event::Crushed { .. })));
                assert!(!hero.body().overlaps((&self.terrain, &self.solids, &self.squares)));
            }
        }
        events
    }

    fn corners(&self) -> Vec<(i32, i32)> {
        self.squares.iter().map(|square| square.rect().position().into()).collect()
    }

    fn hero(&self) -> Rect {
        self.hero.as_ref().unwrap().rect()
    }

    fn is_asleep(&self) -> bool {
        self.squares.iter().all(Square::is_asleep)
    }
}

#[test]
fn a_square_bounces_a_little_and_sleeps() {
    let mut scene = Scene::new(flat_ground());
    scene.add(0, -108);
    while scene.run("none", 1).is_empty() {}
    let bounce =
        (0..60).map(|_| (scene.run("none", 1), -8 - scene.corners()[0].1).1).max().unwrap();
    assert!((2..12).contains(&bounce), "{bounce}");
    assert!(scene.is_asleep() && scene.corners() == [(0, -8)]);
}

#[test]
fn a_stack_stands_still_and_falls_when_its_support_goes() {
    for order in [1, -1] {
        let mut scene = Scene::new(flat_ground());
        let ids: Vec<_> =
            (0..20).map(|index| scene.add(index % 2, -300 + order * index * 12)).collect();
        scene.run("none", 240);
        let (hash, mut tops): (_, Vec<_>) = (scene.squares.stable_hash(), scene.corners());
        tops.sort_by_key(|&(_, y)| -y);
        assert!(scene.is_asleep() && (1..).zip(tops).all(|(level, (_, y))| y == -8 * level));
        assert_eq!((scene.run("none", 600), scene.squares.stable_hash()), (vec![], hash));

        assert!(scene.squares.remove(ids[10]) && !scene.squares.remove(ids[10]));
        scene.terrain.dig(Mask::filled(20, 6).at(-5, 0));
        scene.run("none", 240);
        assert!(
            scene.is_asleep() && scene.corners().iter().map(|&(_, y)| y).min() == Some(6 - 19 * 8)
        );
    }
}

#[test]
fn a_heap_rides_a_lift_as_one() {
    for is_one_way in [false, true] {
        let (mut scene, lift) = (Scene::new(Terrain::default()), Solid::new((0, 0, 64, 8)));
        let lift = scene.solids.add(if is_one_way { lift.one_way() } else { lift });
        for (x, y) in [(4, -24), (8, -16), (0, -16), (0, -8), (8, -8), (40, -8)] {
            scene.add(x, y);
        }
        scene.hero = Some(hero_at(39, -22));
        scene.add(40, -30);
        scene.run("none", 30);
        let (start, hero) = (scene.corners(), scene.hero());
        for (x, y) in [(0, 20), (0, -20), (1, 0), (-12, 0), (7, -3), (-9, 9)] {
            scene.solids[lift].set_velocity((Fixed::ratio(x, 4), Fixed::ratio(y, 4)));
            for _ in 0..60 {
                scene.run("none", 1);
                let by = scene.solids[lift].position();
                let expected: Vec<_> = start.iter().map(|(x, y)| (x + by.x, y + by.y)).collect();
                assert_eq!((&scene.corners()[..6], scene.hero()), (&expected[..6], hero.moved(by)));
            }
        }
        scene.solids[lift].set_velocity((0, 0));
        scene.run("none", 30);
        let before = scene.corners();
        scene.solids[lift].set_active(false);
        scene.run("none", 40);
        assert!(before.iter().zip(scene.corners()).all(|(before, now)| now.1 > before.1 + 20));
    }
}

#[test]
fn a_solid_pushes_a_row_and_crushes_it_against_a_wall() {
    let mut scene = Scene::new(grid("....# #####"));
    let ids = [20, 30, 40].map(|x| scene.add(x, 8));
    let pusher = scene.solids.add(Solid::new((0, 0, 16, 16)));
    scene.solids[pusher].set_velocity((2, 0));
    assert_eq!((scene.run("none", 12), scene.corners()), (vec![], vec![(40, 8), (48, 8), (56, 8)]));
    assert!(
        matches!(scene.run("none", 1)[..], [SquareEvent::Crushed { square, .. }] if square == ids[0])
    );
    assert!(scene.squares.get(ids[0]).is_none() && scene.squares.len() == 2);
}

#[test]
fn squares_float_come_to_rest_and_carry_the_hero() {
    for tile in [8, 16, 32] {
        for drop in [0, 3, 20, 150] {
            let mut scene = Scene::new(grid(&"~~ ".repeat(20)));
            scene.squares = Squares::new(SquareSettings::for_tile(tile)).unwrap();
            scene.squares.spawn(&scene.terrain, &scene.solids, (16, -tile - drop)).unwrap();
            let events = scene.run("none", 300);
            assert!(
                matches!(events[..], [SquareEvent::Splashed { at: Point { x: 16, y: 0 }, .. }]),
                "{events:?}"
            );
            assert!(scene.is_asleep() && scene.corners()[0].1 == -tile / 4, "{:?}", scene.squares);
            scene.hero = Some(hero_at(11, -60));
            scene.run("none", 120);
            assert!(scene.hero().bottom() == -tile / 4 && scene.hero.unwrap().is_grounded());
        }
    }
}

#[test]
fn a_sunken_square_rises() {
    let mut scene = Scene::new(grid("~ ~ ~ #"));
    scene.add(4, 40);
    scene.run("none", 400);
    assert!(scene.is_asleep() && scene.corners() == [(4, -4)]);
}

#[test]
fn the_hero_pushes_squares_up_a_slope_until_a_wall_stops_them() {
    let mut scene = Scene::new(grid(".......# ..../### ########"));
    scene.hero = Some(hero_at(0, 18));
    let _ = [16, 24].map(|x| scene.add(x, 24));
    scene.run("right", 10);
    let start = scene.hero().x;
    scene.run("right", 20);
    assert_eq!(scene.hero().x - start, 20, "at the tuning's push speed");
    scene.run("right", 200);
    assert_eq!(
        (scene.corners(), scene.hero().position()),
        (vec![(96, 8), (104, 8)], Point::new(86, 2))
    );
}

#[test]
fn a_square_on_the_head_does_not_stop_a_jump() {
    let mut scene = Scene::new(flat_ground());
    scene.hero = Some(hero_at(0, -14));
    scene.add(1, -40);
    scene.run("none", 60);
    assert_eq!(scene.corners(), [(1, -22)]);
    scene.run("jump", 24);
    assert_eq!(scene.hero().bottom(), -56);
}

#[test]
fn a_thousand_thrown_squares_never_overlap_and_all_fall_asleep() {
    let hall = format!("{} {}", format!("#{}# ", ".".repeat(30)).repeat(40), "#".repeat(32));
    let (mut scene, mut rng) = (Scene::new(grid(&hall)), Rng::new(1));
    for index in 0..1000 {
        let id = scene.add(20 + index % 40 * 11, 300 + index / 40 * 11);
        scene.squares.set_velocity(id, (rng.range(-3..4), rng.range(-3..1)));
    }
    for _ in 0..10 {
        scene.run("none", 60);
        let all: Vec<_> = scene.squares.iter().map(Square::rect).collect();
        assert!(
            (0..1000).all(|index| all[..index].iter().all(|other| !other.overlaps(all[index])))
        );
    }
    assert!(scene.is_asleep());
}

#[test]
fn a_square_is_not_spawned_where_there_is_no_room() {
    let (rock, mut squares) = (grid("### ### ###"), Squares::default());
    assert_eq!(squares.spawn(&rock, &Solids::new(), (24, 24)), None);
    let id = squares.spawn(&rock, &Solids::new(), (24, 0)).unwrap();
    assert_eq!(squares.get(id).unwrap().rect(), Rect::new(20, -8, 8, 8));
}
