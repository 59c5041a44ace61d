//! The character: each move against the numbers that its tuning promises.

use pixelpond_geom::{Fixed, Point};
use pixelpond_mask::Mask;
use pixelpond_physics::{
    Event, Hero, Motion, Role, Solid, Solids, Squares, Takeoff, Terrain, TerrainBuilder, Tuning,
};

use crate::support::*;

fn tuned(tuning: Tuning) -> Hero {
    Hero::new((0, 0), tuning).unwrap()
}

fn blocks(parts: &[(Role, [i32; 4])]) -> Terrain {
    let mut builder = TerrainBuilder::new((16, 16));
    for &(role, rect) in parts {
        builder.fill_rect(role, rect);
    }
    builder.build().unwrap()
}

const GROUND: (Role, [i32; 4]) = (Role::Solid, [-800, 0, 1600, 16]);
/// Ends at x = 0.
const LEDGE: (Role, [i32; 4]) = (Role::Solid, [-800, 0, 800, 16]);

fn takeoffs(events: &[Event]) -> Vec<Takeoff> {
    let from =
        |event: &Event| if let Event::Jumped { from, .. } = event { Some(*from) } else { None };
    events.iter().filter_map(from).collect()
}

/// How far above y = 0 the feet get.
fn peak(hero: &mut Hero, terrain: &Terrain, names: &str, ticks: usize) -> i32 {
    let height = hero.rect().h;
    path(hero, terrain, names, ticks).iter().map(|at| -at.y - height).max().unwrap()
}

/// Whether any moment of takeoff, at full speed, gets the hero standing right of `goal`.
fn can_pass(terrain: &Terrain, goal: i32) -> bool {
    (20..90).any(|run_up| {
        let mut hero = hero_at(-120, -14);
        hold(&mut hero, terrain, "right", run_up);
        hold(&mut hero, terrain, "right+jump", 120);
        hero.is_grounded() && hero.position().x > goal
    })
}

#[test]
fn the_defaults_run_and_jump_as_text_levels_expect() {
    let run = path(&mut hero_at(0, -14), &flat_ground(), "right", 120);
    assert!((7 * 16..=8 * 16).contains(&run[59].x));
    assert_eq!(run[119].x - run[59].x, 120);
    let wall = |tiles: i32| blocks(&[GROUND, (Role::Solid, [0, -16 * tiles, 16, 16 * tiles])]);
    assert_eq!([3, 4].map(|tiles| can_pass(&wall(tiles), 0)), [true, false]);
    let gap = |tiles: i32| blocks(&[LEDGE, (Role::Solid, [16 * tiles, 0, 800, 16])]);
    assert_eq!([4, 9].map(|tiles| can_pass(&gap(tiles), 0)), [true, false]);
}

#[test]
fn a_held_jump_has_the_tuned_height_and_time() {
    let ground = flat_ground();
    for (height, jump_ticks, apex_ticks) in
        [(56, 24, 5), (9, 2, 0), (31, 17, 16), (448, 40, 0), (100, 90, 20)]
    {
        let mut hero = tuned(Tuning {
            jump_height_px: height.into(),
            jump_ticks,
            apex_ticks,
            ..Tuning::default()
        });
        assert_eq!(peak(&mut hero, &ground, "jump", jump_ticks as usize), height);
        assert_eq!(hero.velocity().y, Fixed::ZERO);
    }
    for tile in [8, 18, 35, 70, 128] {
        assert_eq!(peak(&mut tuned(Tuning::for_tile(tile)), &ground, "jump", 60), tile * 7 / 2);
    }
}

#[test]
fn a_longer_press_jumps_higher() {
    let ground = flat_ground();
    let heights = [1, 4, 8, 12, 30].map(|held| {
        let mut hero = hero_at(0, -14);
        peak(&mut hero, &ground, "jump", held).max(peak(&mut hero, &ground, "none", 60))
    });
    assert!(heights.is_sorted_by(|a, b| a < b), "{heights:?}");
    assert!((16..=21).contains(&heights[0]) && heights[4] == 56, "{heights:?}");
}

#[test]
fn falls_are_limited() {
    let mut hero = hero_at(0, 0);
    hold(&mut hero, &Terrain::default(), "none", 100);
    assert_eq!((hero.velocity().y, hero.motion()), (Fixed::ratio(330, 60), Motion::Fall));
}

#[test]
fn coyote_time_lasts_as_tuned() {
    let ledge = blocks(&[LEDGE]);
    for late in 1..10 {
        let mut hero = hero_at(-40, -14);
        while hold(&mut hero, &ledge, "right", 1).is_empty() && hero.is_grounded() {}
        hold(&mut hero, &ledge, "right", late - 1);
        assert_eq!(
            takeoffs(&hold(&mut hero, &ledge, "jump", 1)).len(),
            usize::from(late <= 6),
            "{late}"
        );
        hold(&mut hero, &ledge, "none", 1);
        assert_eq!(takeoffs(&hold(&mut hero, &ledge, "jump", 1)), []);
    }
}

#[test]
fn an_early_press_is_remembered_as_tuned() {
    let ground = flat_ground();
    let fall =
        path(&mut hero_at(0, -114), &ground, "none", 99).iter().position(|at| at.y == -14).unwrap()
            + 1;
    for early in 0..10 {
        let mut hero = hero_at(0, -114);
        hold(&mut hero, &ground, "none", fall - early);
        assert_eq!(
            takeoffs(&hold(&mut hero, &ground, "jump", 200)).len(),
            usize::from(early <= 6),
            "{early}"
        );
    }
}

#[test]
fn cuboc_runs_and_jumps_as_bob_does() {
    let (ground, mut bob) = (flat_ground(), tuned(Tuning::cuboc(20)));
    assert_eq!(bob.rect().size(), (12, 16).into());
    hold(&mut bob, &ground, "right", 17);
    assert!(bob.velocity().x < 2.into());
    hold(&mut bob, &ground, "right", 1);
    assert_eq!(bob.velocity().x, 2.into());

    let start = bob.position();
    let mut arc = path(&mut bob, &ground, "right+jump", 1);
    arc.extend(path(&mut bob, &ground, "right", 58));
    assert_eq!((start.y - arc[28].y, arc.iter().map(|at| at.y).min()), (48, Some(arc[28].y)));
    assert_eq!((arc[58] - start, arc[57].y < start.y), (Point::new(118, 0), true));

    let start = bob.position().x;
    hold(&mut bob, &ground, "none", 120);
    assert!((17..=18).contains(&(bob.position().x - start)) && bob.velocity().x == Fixed::ZERO);
    hold(&mut bob, &ground, "left+right", 18);
    assert_eq!(bob.velocity().x, (-2).into());
    hold(&mut bob, &ground, "right", 35);
    assert!((Fixed::ratio(18, 10)..2.into()).contains(&bob.velocity().x));
    assert_eq!(takeoffs(&hold(&mut bob, &ground, "jump", 59 * 3)).len(), 3);
}

#[test]
fn bob_has_one_late_jump_off_a_ledge() {
    let (ledge, mut bob) = (blocks(&[LEDGE]), tuned(Tuning::cuboc(16)));
    hold(&mut bob, &ledge, "right", 200);
    assert!(bob.position().y > 500 && bob.velocity().y > 10.into());
    assert_eq!(takeoffs(&hold(&mut bob, &ledge, "jump", 200)), [Takeoff::Ground]);
}

#[test]
fn air_jumps_come_back_on_landing() {
    let (ground, mut hero) = (flat_ground(), tuned(Tuning { air_jumps: 2, ..Tuning::default() }));
    for _ in 0..2 {
        let tap = |_| {
            [hold(&mut hero, &ground, "jump", 10), hold(&mut hero, &ground, "none", 1)].concat()
        };
        let events: Vec<_> = (0..5).flat_map(tap).collect();
        assert_eq!(takeoffs(&events), [Takeoff::Ground, Takeoff::Air, Takeoff::Air]);
        hold(&mut hero, &ground, "none", 100);
    }
}

#[test]
fn walls_slow_a_fall_and_can_be_jumped_off_only_when_tuned() {
    let wall = blocks(&[(Role::Solid, [5, -100, 16, 2000])]);
    for is_on in [false, true] {
        let mut hero = tuned(Tuning { wall_slide: is_on, wall_jump: is_on, ..Tuning::default() });
        hold(&mut hero, &wall, "right", 60);
        assert_eq!(
            (hero.motion() == Motion::WallSlide, hero.velocity().y == Fixed::ONE),
            (is_on, is_on)
        );
        let events = hold(&mut hero, &wall, "right+jump", 9);
        assert_eq!((takeoffs(&events) == [Takeoff::Wall], hero.position().x < -20), (is_on, is_on));
    }
}

#[test]
fn a_dash_is_straight_and_comes_once_in_the_air() {
    let (air, mut hero) = (Terrain::default(), tuned(Tuning { dash: true, ..Tuning::default() }));
    let start = hero.position();
    let events = hold(&mut hero, &air, "left+dash", 9);
    assert!(matches!(events[..], [Event::Dashed { direction: Point { x: -1, y: 0 }, .. }]));
    assert_eq!((hero.position() - start, hero.motion()), (Point::new(-49, 0), Motion::Dash));
    hold(&mut hero, &air, "none", 60);
    assert_eq!(hold(&mut hero, &air, "dash", 1), []);
    assert_eq!(hold(&mut hero_at(0, 0), &air, "dash", 1), []);
}

#[test]
fn a_ladder_leads_through_a_floor_and_back() {
    let tower = grid("... #H# .H. .H. ###");
    for x in [13, 19, 25] {
        let mut hero = hero_at(x, 50);
        hold(&mut hero, &tower, "up", 10);
        let held = hero.position();
        assert_eq!((path(&mut hero, &tower, "none", 60)[59], hero.motion()), (held, Motion::Climb));
        assert!(path(&mut hero, &tower, "up", 60).iter().all(|at| at.y >= 2));
        assert_eq!((hero.position().y, hero.motion()), (2, Motion::Idle));

        let mut hero = hero_at(x, 2);
        assert!(path(&mut hero, &tower, "none", 30).iter().all(|at| at.y == 2));
        hold(&mut hero, &tower, "down", 60);
        assert_eq!((hero.position().y, hero.motion()), (50, Motion::Idle));
        hold(&mut hero, &tower, "up", 5);
        assert_eq!(takeoffs(&hold(&mut hero, &tower, "right+jump", 1)), [Takeoff::Ladder]);
    }
}

#[test]
fn a_ladder_that_stands_on_a_one_way_ends_there() {
    let (terrain, mut hero) = (grid(". H H - . #"), hero_at(3, 2));
    hold(&mut hero, &terrain, "down", 120);
    assert_eq!((hero.position().y, hero.is_grounded()), (34, true));
}

#[test]
fn a_swimmer_splashes_sinks_surfaces_and_jumps_out() {
    let (pond, mut hero) = (grid(".... ~~## ~~## ~~## ~~## ####"), hero_at(10, -40));
    let events = hold(&mut hero, &pond, "none", 45);
    assert!(matches!(
        events[..],
        [Event::Splashed { at: Point { x: 15, y: 16 }, entering: true, .. }]
    ));
    assert_eq!((hero.motion(), hero.velocity().y), (Motion::Swim, Fixed::ratio(24, 60)));
    hold(&mut hero, &pond, "up", 90);
    let afloat = hero.position();
    assert!(afloat.y < 16 && path(&mut hero, &pond, "up", 120).iter().all(|&at| at == afloat));
    assert_eq!(takeoffs(&hold(&mut hero, &pond, "right+jump", 20)), [Takeoff::Water]);
    hold(&mut hero, &pond, "none", 60);
    assert_eq!((hero.position().y, hero.is_grounded()), (2, true));
}

#[test]
fn a_jump_keeps_the_speed_of_a_lift() {
    let jump_from = |velocity: (i32, i32), lift_momentum| {
        let (air, mut solids, mut squares) =
            (Terrain::default(), Solids::new(), Squares::default());
        let lift = solids.add(Solid::new((-200, 0, 400, 8)));
        solids[lift].set_velocity(velocity);
        let (mut hero, mut highest) = (tuned(Tuning { lift_momentum, ..Tuning::default() }), 0);
        hero.step_among(&air, &solids, &mut squares, buttons("none"));
        for _ in 0..80 {
            solids.step();
            hero.step_among(&air, &solids, &mut squares, buttons("jump"));
            highest = highest.max(solids[lift].rect().y - hero.feet().y);
        }
        assert!(hero.is_grounded());
        (hero.feet().x - solids[lift].rect().center().x, highest)
    };
    assert_eq!(jump_from((2, 0), Fixed::ONE), (0, 56));
    assert!(jump_from((2, 0), Fixed::ZERO).0 < -60);
    assert!(jump_from((0, -2), Fixed::ONE).1 > 50 && jump_from((0, -2), Fixed::ZERO).1 < 25);
}

#[test]
fn a_hero_drops_through_a_sinking_one_way() {
    let (air, mut solids, mut hero) = (Terrain::default(), Solids::new(), tuned(Tuning::default()));
    let lift = solids.add(Solid::new((-16, 0, 32, 4)).one_way());
    solids[lift].set_velocity((0, Fixed::ratio(5, 2)));
    for tick in 0..40 {
        let input = buttons(if tick == 5 { "down+jump" } else { "none" });
        hero.step_among(&air, &solids, &mut Squares::default(), input);
        assert_eq!(hero.is_grounded(), tick < 5);
        solids.step();
    }
}

#[test]
fn hazards_are_tested_pixel_by_pixel_along_the_whole_way() {
    let is_hurt =
        |events: &[Event]| events.iter().any(|event| matches!(event, Event::TouchedHazard { .. }));
    let spike = grid(".^ ##");
    assert!(is_hurt(&hold(&mut hero_at(7, 2), &spike, "none", 1)));
    assert!(!is_hurt(&hold(&mut hero_at(10, -9), &spike, "none", 1)), "the tile's corner is empty");

    let mut hero = hero_at(-100, 2);
    hero.set_velocity((300, 0));
    let step = hero.step(&spike, buttons("none"));
    assert!(is_hurt(step.events()) && hero.position().x > 100);
    assert!(step.trail().touches_rect((60, 15, 1, 1)) && !step.trail().touches_rect((60, 1, 1, 1)));

    let slim = Tuning { hurt_mask: Some(Mask::filled(4, 10)), ..Tuning::default() };
    for (x, expected) in [(14, false), (15, true)] {
        let step = Hero::new((x, 16), slim.clone()).unwrap().step(&spike, buttons("none"));
        assert_eq!(
            (is_hurt(step.events()), step.hurt_trail().bounds()),
            (expected, (x - 2, 6, 4, 10).into())
        );
    }
}

#[test]
fn a_game_can_take_over() {
    let ground = flat_ground();
    for height in [1, 17, 80, 500] {
        let mut hero = hero_at(0, -14);
        hero.launch(height);
        assert_eq!(peak(&mut hero, &ground, "none", 200), height);
    }

    let mut hero = hero_at(0, -14);
    hero.add_impulse((-3, -3));
    hero.lock_input(10);
    assert_eq!(path(&mut hero, &ground, "right", 10)[9].x, -30);
    hold(&mut hero, &ground, "right", 60);
    assert_eq!(hero.velocity().x, 2.into());

    hero.set_tuning(Tuning::for_tile(32)).unwrap();
    hold(&mut hero, &ground, "right", 10);
    assert_eq!((hero.velocity().x, hero.rect().h, hero.feet().y), (4.into(), 28, 0));
}

#[test]
fn a_crouching_hero_cannot_stand_up_in_a_tunnel() {
    let (tunnel, mut hero) = (blocks(&[GROUND, (Role::Solid, [16, -24, 64, 16])]), hero_at(0, -14));
    assert!(hero.resize(&tunnel, (10, 8)));
    hold(&mut hero, &tunnel, "right", 20);
    assert!(hero.position().x > 16 && !hero.resize(&tunnel, (10, 14)) && hero.rect().h == 8);
    hold(&mut hero, &tunnel, "right", 40);
    assert!(hero.resize(&tunnel, (10, 14)) && hero.feet().y == 0);
}

#[test]
fn a_buried_hero_comes_out_or_is_crushed() {
    let (mut ground, mut hero) = (flat_ground(), hero_at(0, -14));
    hold(&mut hero, &ground, "none", 2);
    ground.fill(Mask::filled(40, 5).at(-15, -5)).unwrap();
    assert_eq!(
        (hold(&mut hero, &ground, "none", 1), hero.position()),
        (vec![], Point::new(0, -19))
    );
    ground.fill(Mask::filled(200, 200).at(-100, -100)).unwrap();
    assert!(matches!(hold(&mut hero, &ground, "none", 1)[..], [Event::Crushed { .. }]));
}

#[test]
fn a_block_that_appears_over_the_hero_is_solid_once_he_is_clear() {
    let (ground, mut solids, mut hero) = (flat_ground(), Solids::new(), hero_at(3, -14));
    let block = solids.add(Solid::new((0, -16, 16, 16)));
    let mut walk = |solids: &Solids, side| {
        for _ in 0..30 {
            assert_eq!(
                hero.step_among(&ground, solids, &mut Squares::default(), buttons(side)).events(),
                []
            );
        }
        hero.position().x
    };
    assert!(walk(&solids, "right") > 16);
    assert_eq!(walk(&solids, "left"), 16);
    solids[block].set_active(false);
    assert!(walk(&solids, "left") < 0);
}
