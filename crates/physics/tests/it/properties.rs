//! Seeded random tests of the rules that must hold on any ground.

use pixelpond_geom::{Fixed, Point, Rect, Rng, Size, Vector};
use pixelpond_mask::Mask;
use pixelpond_physics::{
    Body, Contact, Contacts, Event, Hero, Input, Role, Solid, Solids, Squares, Surroundings, Tuning,
};

use crate::reference::{Crawler, Level, Outcome, mirrored, pixels, random_mask, random_point};

/// `PIXELPOND_TEST_EFFORT=100` runs a hundred times as many.
fn seeds(count: u64) -> impl Iterator<Item = (u64, Rng)> {
    let effort = std::env::var("PIXELPOND_TEST_EFFORT").map_or(1, |times| times.parse().unwrap());
    (0..count * effort).map(|seed| (seed, Rng::new(seed)))
}

/// Mostly at walking speed and downward, so that bodies spend time on the ground.
fn random_delta(rng: &mut Rng) -> Point {
    let speed = [3, 3, 3, 9, 60][rng.range(0..5) as usize];
    Point::new(rng.range(-speed..speed + 1), rng.range(-speed / 2..speed + 1))
}

fn outcome(body: &Body, contacts: Contacts) -> Outcome {
    let Contacts { wall, ceiling, floor, hit_floor, hazard, .. } = contacts;
    let (wall, ceiling, grounded) = (wall.is_some(), ceiling.is_some(), floor.is_some());
    Outcome { at: body.position(), wall, ceiling, hit_floor, grounded, hazard }
}

#[test]
fn a_move_ends_where_the_reference_ends() {
    let (mut slopes, mut walls) = (0, 0);
    for (seed, mut rng) in seeds(150) {
        let level = Level::random(&mut rng);
        let (plain, terrain, (rest, solids)) =
            (level.plain(), level.terrain(), level.terrain_and_solids());
        for _ in 0..12 {
            let (mut crawler, mut body) = Crawler::random(&mut rng, &plain);
            let (mut among_solids, began_inside) = (body.clone(), crawler.overlaps());
            assert_eq!(body.overlaps(&terrain), began_inside, "seed {seed}");
            for _ in 0..if began_inside { 5 } else { 50 } {
                if rng.chance(1, 10) {
                    crawler.dropping = true;
                    body.drop_through();
                    among_solids.drop_through();
                }
                let (delta, before) = (random_delta(&mut rng), body.clone());
                let (expected, contacts) = (crawler.move_by(delta), body.move_by(&terrain, delta));
                assert_eq!(outcome(&body, contacts), expected, "seed {seed}: {delta:?} {before:?}");
                assert_eq!(before.clone().move_traced(&terrain, delta).0, contacts, "seed {seed}");
                if !began_inside {
                    assert!(!crawler.overlaps(), "seed {seed}: ended in a solid");
                    let contacts = among_solids.move_by((&rest, &solids), delta);
                    assert_eq!(outcome(&among_solids, contacts), expected, "seed {seed}: solids");
                }
                slopes += i32::from(delta.y >= 0 && contacts.moved.y < 0);
                walls += i32::from(expected.wall);
            }
        }
    }
    assert!(slopes > 300 && walls > 5000, "only {slopes} slopes and {walls} walls were met");
}

/// A solid that stops nothing, since every body starts in it, keeps moves off the fast paths.
#[test]
fn the_fast_paths_agree_with_the_general_one_on_every_contact() {
    let mut fog = Solids::new();
    fog.add(Solid::new((-50_000, -50_000, 100_000, 100_000)));
    for (seed, mut rng) in seeds(300) {
        let mut level = Level::random(&mut rng);
        level.shapes.retain(|(role, ..)| *role == Role::Solid || seed % 2 == 0);
        let mut terrain = level.terrain();
        for _ in 0..30 {
            // Between the moves, and with a clone alive, so that all that was worked out is outdated.
            let (brush, at, _kept) =
                (random_mask(&mut rng, 40), random_point(&mut rng), terrain.clone());
            match seed % 5 {
                0 => _ = terrain.dig(brush.at_point(at)),
                1 if rng.chance(1, 3) => _ = terrain.fill(brush.at_point(at)).unwrap(),
                _ => {}
            }
            let size = [0; 2]
                .map(|_| if rng.chance(1, 20) { rng.range(20..70) } else { rng.range(1..20) });
            let mut body = Body::new(Size::from(size), random_point(&mut rng));
            body.set_step_height([0, 1, 1, 2][rng.range(0..4) as usize]);
            body.set_corner_nudge(rng.range(0..2) as u8 * 3);
            for _ in 0..40 {
                let delta = Vector::from(random_delta(&mut rng)) * Fixed::ratio(5, 7);
                let (before, mut slow) = (body.clone(), body.clone());
                let contacts =
                    [body.move_by(&terrain, delta), slow.move_by((&terrain, &fog), delta)];
                assert_eq!(
                    (contacts[0], &body),
                    (contacts[1], &slow),
                    "seed {seed}: {delta:?} {before:?}"
                );
            }
        }
    }
}

#[test]
fn a_contact_names_a_cell_that_holds_the_body_up() {
    for (seed, mut rng) in seeds(60) {
        let level = Level::random(&mut rng);
        let terrain = level.terrain();
        for _ in 0..50 {
            let mut body = Body::new((rng.range(1..30), 9), random_point(&mut rng));
            let Some(Contact::Cell(cell)) = body.move_by(&terrain, (0, 40)).floor else { continue };
            let cell =
                Rect::at(Point::new(cell.x * level.cell.w, cell.y * level.cell.h), level.cell);
            let under = Rect::new(body.rect().x, body.rect().bottom(), body.rect().w, 1);
            let part = cell.intersection(under).unwrap();
            assert!(
                terrain.touches(Role::Solid, part) || terrain.touches(Role::OneWay, part),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_trail_holds_every_place_that_the_body_was() {
    for (seed, mut rng) in seeds(40) {
        let level = Level::random(&mut rng);
        let (plain, terrain) = (level.plain(), level.terrain());
        let (mut crawler, mut body) = Crawler::random(&mut rng, &plain);
        for _ in 0..60 {
            let delta = random_delta(&mut rng);
            crawler.move_by(delta);
            let (_, trail) = body.move_traced(&terrain, delta);
            let target = random_mask(&mut rng, 9);
            for _ in 0..20 {
                let target = target
                    .at_point(body.position() + Point::new(rng.range(-20..20), rng.range(-20..20)));
                let was_on =
                    crawler.visited.iter().any(|&at| crawler.mask().at_point(at).overlaps(target));
                let is_exact = delta.x.abs() <= 3 && delta.y >= 0;
                assert!(
                    trail.touches_mask(target) == was_on || !was_on && !is_exact,
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn queries_and_edits_agree_with_a_set_of_pixels() {
    for (seed, mut rng) in seeds(60) {
        let mut level = Level::random(&mut rng);
        level.shapes.push((Role::Diggable, Mask::filled(100, 200), Point::new(0, -100)));
        let (original, built) = (level.pixels(Role::Solid), level.terrain());
        let (mut solid, mut diggable, mut terrain) =
            (original.clone(), level.pixels(Role::Diggable), built.clone());
        for _ in 0..40 {
            let (mask, at) = (random_mask(&mut rng, 50), random_point(&mut rng) * rng.range(1..3));
            let (placed, rect) = (mask.at_point(at), Rect::at(at, mask.size()));
            let under: Vec<Point> = pixels(&mask, at).collect();
            assert_eq!(
                terrain.touches_mask(Role::Solid, placed),
                under.iter().any(|p| solid.contains(p))
            );
            assert_eq!(terrain.touches(Role::Solid, rect), solid.iter().any(|&p| rect.contains(p)));
            let (changed, expected) = match rng.range(0..3) {
                0 => {
                    let added = under.iter().filter(|&&p| solid.insert(p));
                    (
                        terrain.fill(placed).unwrap(),
                        added.inspect(|&&p| _ = diggable.insert(p)).count(),
                    )
                }
                1 => (terrain.dig(placed), under.iter().filter(|p| solid.remove(p)).count()),
                _ => {
                    let dug = under.iter().filter(|p| diggable.contains(p) && solid.remove(p));
                    (terrain.dig_diggable(placed), dug.count())
                }
            };
            assert_eq!(changed, expected as u64, "seed {seed}");
        }
        let everywhere = Rect::new(-1 << 20, -1 << 20, 1 << 21, 1 << 21);
        let full = Mask::filled(level.cell.w as u32, level.cell.h as u32);
        let list = |shapes: &mut dyn Iterator<Item = pixelpond_physics::CellShape<'_>>| {
            let each =
                shapes.flat_map(|cell| pixels(cell.mask.unwrap_or(&full), cell.rect.position()));
            each.collect::<crate::reference::Pixels>()
        };
        assert_eq!(list(&mut terrain.shapes(Role::Solid, everywhere)), solid, "seed {seed}");
        assert_eq!(list(&mut built.shapes(Role::Solid, everywhere)), original, "seed {seed}");
        let holes = list(&mut terrain.holes(everywhere));
        assert!(
            holes.is_disjoint(&solid) && original.difference(&solid).all(|p| holes.contains(p))
        );
    }
}

#[test]
fn a_ray_stops_at_the_first_solid_pixel_of_its_line() {
    for (seed, mut rng) in seeds(40) {
        let level = Level::random(&mut rng);
        let (solid, (terrain, solids)) = (level.pixels(Role::Solid), level.terrain_and_solids());
        let around = Surroundings::new((&terrain, &solids));
        for _ in 0..100 {
            let (from, to) = (random_point(&mut rng), random_point(&mut rng));
            let Point { x: dx, y: dy } = to - from;
            let steps = dx.abs() + dy.abs();
            let mut line = (0..=steps).map(|step| {
                let across = (step * dx.abs() + steps / 2) / steps.max(1);
                from + Point::new(across * dx.signum(), (step - across) * dy.signum())
            });
            let hit = around.cast_ray(from, to);
            assert_eq!(hit.map(|hit| hit.point), line.find(|p| solid.contains(p)), "seed {seed}");
            assert!(
                hit.is_none_or(|hit| hit.point == from || !solid.contains(&(hit.point + hit.face)))
            );
            assert_eq!(around.line_of_sight(from, to), around.line_of_sight(to, from));
        }
    }
}

/// A level with everything in it, and a hero with every move.
struct Playground {
    terrain: pixelpond_physics::Terrain,
    solids: Solids,
    squares: Squares,
    hero: Hero,
    body: Body,
    /// -1 in the mirrored copy.
    sign: i32,
}

impl Playground {
    fn random(seed: u64, sign: i32) -> Self {
        let mut rng = Rng::new(seed);
        let mut level = Level::random(&mut rng);
        for role in [Role::Water, Role::Water, Role::Ladder] {
            level.shapes.push((
                role,
                Mask::filled(rng.range(8..60) as u32, 60),
                random_point(&mut rng),
            ));
        }
        level.shapes.push((Role::Solid, Mask::filled(400, 20), Point::new(-200, 120)));
        level.walls = Some((-160, 160));
        let terrain = if sign < 0 { level.mirrored() } else { level }.terrain();
        let place = |mask: Mask, at: Point| match sign < 0 {
            true => (mirrored(&mask), Point::new(-at.x - mask.size().w, at.y)),
            false => (mask, at),
        };
        let mut solids = Solids::new();
        for _ in 0..5 {
            let (mask, at) = place(random_mask(&mut rng, 50), random_point(&mut rng));
            let solid = Solid::from_shape(mask, at);
            solids.add(if rng.chance(1, 3) { solid.one_way() } else { solid });
        }
        let tuning = Tuning {
            wall_jump: true,
            wall_slide: true,
            dash: true,
            air_jumps: 1,
            ..Tuning::default()
        };
        let mut hero = Hero::new((sign * rng.range(-90..90), -120), tuning).unwrap();
        hero.set_facing(sign);
        let (mask, at) = place(random_mask(&mut rng, 20), Point::new(rng.range(-90..90), -150));
        Self { terrain, solids, squares: Squares::default(), hero, body: Body::new(mask, at), sign }
    }

    /// Returns whether the hero and the body were crushed.
    fn tick(&mut self, rng: &mut Rng, tick: i32, input: Input) -> [bool; 2] {
        let speed = |rng: &mut Rng| Fixed::ratio(rng.range(-12..13) * rng.range(0..3), 8);
        let ids: Vec<_> = self.solids.iter().map(|(id, _)| id).collect();
        for id in ids.into_iter().filter(|_| tick % 40 == 0) {
            let home = Vector::from(self.solids[id].rect().center()) / -128;
            let x = speed(rng) * self.sign;
            self.solids[id].set_velocity((x, speed(rng) + Fixed::from(home.y.trunc())));
        }
        self.solids.step();
        let center = Point::new(self.sign * rng.range(-60..60), -400);
        if tick % 10 == 0 && self.squares.len() < 30 {
            self.squares.spawn(&self.terrain, &self.solids, center);
        }
        self.squares.step(&self.terrain, &self.solids, &[self.hero.rect()]);
        let ride = self.body.ride((&self.terrain, &self.solids));
        self.body.move_by(
            (&self.terrain, &self.solids),
            (speed(rng) * self.sign, Fixed::HALF + speed(rng)),
        );
        let input = if self.sign < 0 {
            Input { left: input.right, right: input.left, ..input }
        } else {
            input
        };
        let step = self.hero.step_among(&self.terrain, &self.solids, &mut self.squares, input);
        [step.events().iter().any(|event| matches!(event, Event::Crushed { .. })), ride.crushed]
    }

    fn rects(&self) -> Vec<Rect> {
        let all = [self.hero.rect(), self.body.rect()]
            .into_iter()
            .chain(self.squares.iter().map(|s| s.rect()));
        all.map(|rect| if self.sign < 0 { Rect { x: -rect.right(), ..rect } } else { rect })
            .collect()
    }

    /// Whether the hero and the body overlap a moving solid or the terrain.
    fn are_inside(&self) -> [bool; 2] {
        [self.hero.body(), &self.body].map(|body| body.overlaps((&self.terrain, &self.solids)))
    }
}

pub fn random_input(rng: &mut Rng, held: Input) -> Input {
    let mut next = |was: bool, share| if rng.chance(1, 8) { rng.chance(share, 10) } else { was };
    Input {
        left: next(held.left, 4),
        right: next(held.right, 4),
        up: next(held.up, 2),
        down: next(held.down, 2),
        jump: next(held.jump, 5),
        dash: next(held.dash, 1),
    }
}

#[test]
fn mirroring_the_level_and_the_inputs_mirrors_the_result() {
    for (seed, mut rng) in seeds(60) {
        let (mut games, mut input) =
            ([1, -1].map(|sign| Playground::random(seed, sign)), Input::default());
        for tick in 0..600 {
            input = random_input(&mut rng, input);
            let crushed = [
                games[0].tick(&mut rng.clone(), tick, input),
                games[1].tick(&mut rng, tick, input),
            ];
            assert_eq!(
                (games[0].rects(), crushed[0]),
                (games[1].rects(), crushed[1]),
                "seed {seed}, tick {tick}"
            );
        }
    }
}

#[test]
fn nothing_ends_inside_a_solid_unless_it_is_crushed() {
    let mut crushes = 0;
    for (seed, mut rng) in seeds(100) {
        let (mut game, mut input) = (Playground::random(seed, 1), Input::default());
        for tick in 0..600 {
            input = random_input(&mut rng, input);
            let (before, had) = (game.are_inside(), game.squares.len());
            let crushed = game.tick(&mut rng, tick, input);
            let after = game.are_inside();
            crushes += usize::from(crushed[0]) + had.saturating_sub(game.squares.len());
            assert!(
                (0..2).all(|who| before[who] || crushed[who] || !after[who]),
                "seed {seed}, tick {tick}"
            );
            assert!(
                !game.hero.body().overlaps(&game.terrain) && !game.body.overlaps(&game.terrain)
            );
            for (index, square) in game.squares.iter().enumerate() {
                let inside =
                    Surroundings::new((&game.terrain, &game.solids)).solid_in(square.rect());
                assert_eq!(inside, None, "seed {seed}, tick {tick}: {square:?}");
                assert!(
                    game.squares
                        .iter()
                        .take(index)
                        .all(|other| !other.rect().overlaps(square.rect()))
                );
                let under = Rect::at(square.rect().position(), Size::new(8, 9));
                let is_held = Body::new((8, 8), square.rect().position())
                    .floor((&game.terrain, &game.solids, &game.squares))
                    .is_some();
                let may_sleep = is_held || game.terrain.touches(Role::Water, under);
                assert!(
                    may_sleep || !square.is_asleep(),
                    "seed {seed}, tick {tick}: asleep in the air"
                );
            }
        }
    }
    assert!(crushes > 20, "only {crushes} crushes were tried");
}

#[test]
fn the_broad_phase_finds_the_solids_that_a_look_at_each_does() {
    for (seed, mut rng) in seeds(20) {
        let (mut solids, mut ids, mut found) = (Solids::new(), Vec::new(), 0);
        let any_rect = |rng: &mut Rng| {
            Rect::at(random_point(rng) * 9, [0; 2].map(|_| 1 << rng.range(0..10)).into())
        };
        for _ in 0..400 {
            let (before, id) =
                (solids.clone(), ids.get(rng.range(0..ids.len() as i32 + 1) as usize).copied());
            let copy: Vec<_> = before.iter().map(|(id, solid)| (id, solid.clone())).collect();
            match (rng.range(0..8), id.and_then(|id| solids.get_mut(id))) {
                (0, Some(solid)) => solid.teleport(random_point(&mut rng) * 9),
                (1, Some(solid)) => solid.set_velocity(random_point(&mut rng)),
                (2, Some(_)) => _ = solids.remove(id.unwrap()).unwrap(),
                (3, _) => solids.step(),
                _ => ids.push(solids.add(Solid::new(any_rect(&mut rng)))),
            }
            let area = any_rect(&mut rng);
            let expected: Vec<_> = solids
                .iter()
                .filter(|(_, it)| it.rect().overlaps(area))
                .map(|(id, _)| id)
                .collect();
            assert!(
                expected.is_sorted() && solids.touching(area).eq(expected.iter().copied()),
                "seed {seed}"
            );
            assert!(
                before.iter().map(|(id, solid)| (id, solid.clone())).eq(copy),
                "a clone changed"
            );
            found += expected.len();
        }
        assert!(found > 100);
    }
}
