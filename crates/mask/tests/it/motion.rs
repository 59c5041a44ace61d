//! Rays, sweeps, normals and the way out.

use pixelpond_mask::{Angle, Fixed, Mask, Point, Rect, Vector};

use crate::reference::*;

/// Walks the grid cells that a line between two pixel centres crosses: each place and its step.
fn walk(to: Point) -> Vec<(Point, Point)> {
    let mut places = vec![(Point::ZERO, Point::ZERO)];
    let mut at = Point::ZERO;
    while at != to {
        let sideways = (2 * at.x.abs() + 1) * to.y.abs() <= (2 * at.y.abs() + 1) * to.x.abs();
        let step = if sideways { (to.x.signum(), 0) } else { (0, to.y.signum()) }.into();
        at += step;
        places.push((at, step));
    }
    places
}

fn degrees_between(a: Vector, b: Vector) -> f64 {
    (a.dot(b).to_f64() / (a.length() * b.length()).to_f64()).min(1.0).acos().to_degrees()
}

#[test]
fn a_ray_hits_the_first_solid_pixel_on_its_way() {
    check(200, |rng| {
        let mask = shape(rng, 200);
        let placed = anywhere(rng, &mask);
        for _ in 0..20 {
            let [from, to] = [(); 2].map(|()| point(rng, placed.rect().grown(20, 20)));
            let keep = |rng: &mut pixelpond_geom::Rng| i32::from(rng.chance(5, 6));
            let along = Point::new((to.x - from.x) * keep(rng), (to.y - from.y) * keep(rng));
            let expected = walk(along).into_iter().find(|&(at, _)| is_solid(placed, from + at));
            let hit = placed.ray(from, along);
            assert_eq!(hit.map(|hit| (hit.point - from, -hit.face)), expected);
            if let Some(hit) = hit {
                let length = if hit.face == Point::ZERO { 0.0 } else { 1.0 };
                assert!((hit.normal.length().to_f64() - length).abs() < 0.001);
            }
        }
    });
}

#[test]
fn a_sweep_stops_before_the_first_overlap_on_its_way() {
    check(250, |rng| {
        let (mover, obstacle) = (shape(rng, 70), shape(rng, 140));
        let obstacle = anywhere(rng, &obstacle);
        for _ in 0..3 {
            let reach = [3, 40, 120][rng.range(0..3) as usize];
            let along = point(rng, Rect::default().grown(reach, reach));
            let start = near(rng, &mover, obstacle).moved((-along.x / 2, -along.y / 2));
            let expected = walk(along).into_iter().find_map(|(at, step)| {
                let point = shared(start.moved(at), obstacle).next()?;
                Some((start.position() + at - step, Some((point, -step))))
            });
            let sweep = start.sweep(along, obstacle);
            let found =
                (sweep.position, sweep.contact.map(|contact| (contact.point, contact.face)));
            assert_eq!(found, expected.unwrap_or((start.position() + along, None)));
        }
    });
}

#[test]
fn no_bullet_slips_through_a_slanted_wall_one_pixel_thick() {
    let (wall, bullet) = (Mask::from_fn(200, 200, |x, y| x + y == 199), Mask::filled(1, 1));
    for from in pixels(Rect::new(80, 80, 12, 12)) {
        for along in [(1000, 1000), (999, 1000), (30, 30), (1 << 30, 1 << 30), (i32::MAX, 7)] {
            let sweep = bullet.at_point(from).sweep(along, wall.at(0, 0));
            assert_eq!(sweep.position.x + sweep.position.y, 198);
            let hit = wall.at(0, 0).ray(from, along).unwrap();
            assert!(degrees_between(hit.normal, (-1, -1).into()) < 1.0);
        }
    }
}

#[test]
fn motion_is_exact_at_the_ends_of_the_range() {
    let block = Mask::filled(10, 10);
    let (low, high) = (block.at(i32::MIN, i32::MIN), block.at(i32::MAX, i32::MAX));
    let hit = low.ray((0, 0), (i32::MIN, i32::MIN)).unwrap();
    assert_eq!(hit.point, Point::new(i32::MIN + 9, i32::MIN + 9));
    let sweep = block.at(0, 0).sweep((i32::MAX, i32::MAX), high);
    assert_eq!(sweep.position, Point::new(i32::MAX - 9, i32::MAX - 10));
    assert_eq!(low.sweep((i32::MAX, i32::MAX), high).contact, None);
    assert_eq!((low.way_out(high), high.way_out(high)), (Point::ZERO, Point::new(0, -10)));
    assert_eq!((low.normal_at(high.position()), low.normal_against(high)), (None, None));
}

#[test]
fn the_way_out_is_the_shortest_of_all() {
    check(120, |rng| {
        let (mover, obstacle) = (shape(rng, 20), shape(rng, 90));
        let obstacle = anywhere(rng, &obstacle);
        let mover = near(rng, &mover, obstacle);
        let found = mover.way_out(obstacle);
        let reach = found.x.abs() + found.y.abs() + 1;
        let moves = pixels(Rect::new(0, 0, 1, 1).grown(reach, reach));
        let free = moves.filter(|&by| shared(mover.moved(by), obstacle).next().is_none());
        assert_eq!(Some(found), free.min_by_key(|by| (by.x * by.x + by.y * by.y, by.y, by.x)));
    });
    let disc = Mask::from_ellipse(1000, 1000).unwrap();
    let depth = Vector::from(disc.at(3, 0).way_out(disc.at(0, 0))).length().round();
    assert!((995..=998).contains(&depth), "{depth}");
}

/// The way to the middle of the open places in a small disc, by a flood fill from its centre.
fn reference_normal(blocked: impl Fn(Point) -> bool) -> Option<Vector> {
    let clear = |at: Point| at.x * at.x + at.y * at.y <= 20 && !blocked(at);
    let mut open: Vec<Point> = pixels(Rect::new(-4, -4, 9, 9)).filter(|&at| clear(at)).collect();
    if open.contains(&Point::ZERO) {
        let mut reached = vec![Point::ZERO];
        let beside = |a: &Point, b: &Point| (a.x - b.x).abs() + (a.y - b.y).abs() <= 1;
        while let Some(next) = open.iter().position(|a| reached.iter().any(|b| beside(a, b))) {
            reached.push(open.swap_remove(next));
        }
        open = reached;
    }
    let sum = open.into_iter().fold(Point::ZERO, |sum, at| sum + at);
    (sum != Point::ZERO).then(|| Vector::from(sum).with_length(Fixed::ONE))
}

#[test]
fn normals_match_the_reference() {
    check(150, |rng| {
        let (mover, obstacle) = (shape(rng, 20), shape(rng, 140));
        let obstacle = anywhere(rng, &obstacle);
        let (at, mover) = (point(rng, obstacle.rect()), near(rng, &mover, obstacle));
        assert_eq!(obstacle.normal_at(at), reference_normal(|by| is_solid(obstacle, at + by)));
        let expected = reference_normal(|by| shared(mover.moved(by), obstacle).next().is_some());
        assert_eq!(mover.normal_against(obstacle), expected);
    });
}

#[test]
fn the_normals_of_a_disc_point_away_from_its_centre() {
    let (disc, ball) = (Mask::from_ellipse(101, 101).unwrap(), Mask::from_ellipse(15, 15).unwrap());
    let disc = disc.at(-50, -50);
    for degrees in 0..360 {
        let from = (Angle::from_degrees(degrees).direction() * 200).round();
        let hit = disc.ray(from, -from).unwrap();
        assert!(degrees_between(hit.normal, from.into()) < 10.0, "ray at {degrees}");
        let stop = ball.at(from.x - 7, from.y - 7).sweep(-from, disc).position;
        let normal = ball.at_point(stop).normal_against(disc).unwrap();
        assert!(degrees_between(normal, from.into()) < 10.0, "ball at {degrees}");
    }
}

#[test]
fn a_flat_side_on_a_spike_is_pushed_straight_back() {
    let (plank, spike) = (Mask::filled(30, 4), Mask::from_fn(20, 20, |x, y| x <= y));
    assert_eq!(plank.at(-15, -4).normal_against(spike.at(0, 0)), Some((0, -1).into()));
}
