use std::time::Duration;

use pixelpond_geom::{Fixed, Point, Rect, Rng, Size, Vector};
use pixelpond_render::{Camera, CameraSettings, Target};

const LEVEL: Rect = Rect::new(0, 0, 640, 368);

fn camera_in(bounds: impl Into<Option<Rect>>) -> Camera {
    Camera::new((320, 180), bounds)
}

/// Follows each target for a tick, and gives the view's position after each.
fn path<T: Into<Target>>(camera: &mut Camera, targets: impl IntoIterator<Item = T>) -> Vec<Point> {
    let step = |target| {
        camera.follow(target);
        camera.view().position
    };
    targets.into_iter().map(step).collect()
}

/// The same motion as a game may report it: in whole pixels, floored with the rest, or rounded
/// toward zero with a signed rest.
fn reported(x: Fixed, form: usize) -> Target {
    let exact = Vector::new(x, Fixed::ZERO);
    match form {
        0 => exact.floor().into(),
        1 => exact.into(),
        _ => Target { subpixel: exact - exact.trunc().into(), ..exact.trunc().into() },
    }
}

fn check_steady_run(settings: CameraSettings, speed: Fixed, form: usize) {
    let case = format!("speed {speed}, form {form}, {settings:?}");
    let mut camera = camera_in(Rect::new(-99_999, -999, 199_999, 1999));
    camera.settings = settings;
    let targets: Vec<_> = (0..1500).map(|tick| reported(speed * tick.min(1200), form)).collect();
    let views = path(&mut camera, targets.iter().copied());
    let on_screen = |tick: usize| targets[tick].position - views[tick];

    let plain = settings == CameraSettings { half_life: Fixed::ZERO, ..CameraSettings::default() };
    let changes =
        |from: usize| (from..1200).filter(|&tick| on_screen(tick) != on_screen(tick + 1)).count();
    // At speeds near a simple fraction, the last pixel of lag can come late. It never goes back.
    assert!(changes(300) <= 1 && (!plain || changes(0) == 0), "{case}");
    assert!(views.windows(2).all(|pair| (pair[1].x - pair[0].x) * speed.signum() >= 0), "{case}");
    assert!(views[1400..].iter().all(|&view| view == views[1499]), "{case}");
    assert!(camera.is_at_rest(), "{case}");
    assert_eq!(
        (camera.view().subpixel, camera.target_subpixel(Fixed::HALF)),
        (Vector::ZERO, Vector::ZERO)
    );
    if settings.dead_zone.is_empty() {
        assert_eq!(on_screen(1499), Point::new(160, 90), "{case}");
    }
}

#[test]
fn camera_does_not_jitter() {
    for half_life in [0, 6] {
        for form in 0..3 {
            let settings =
                CameraSettings { half_life: half_life.into(), ..CameraSettings::default() };
            check_steady_run(settings, Fixed::ratio(3, 2), form);
        }
    }
}

#[test]
fn no_steady_speed_jitters() {
    let rng = &mut Rng::new(1);
    for case in 0..600 {
        let speed = Fixed::ratio(1, 3) + rng.fraction() * rng.fraction() * 24;
        let base =
            if case % 2 == 0 { CameraSettings::default() } else { CameraSettings::platformer(16) };
        let settings = CameraSettings { half_life: rng.range(0..14).into(), ..base };
        check_steady_run(settings, if rng.chance(1, 2) { speed } else { -speed }, case % 3);
    }
}

#[test]
fn camera_bounds_and_small_levels() {
    let rng = &mut Rng::new(2);
    let mut at = Point::ZERO;
    let wander = |_| {
        let stride = if rng.chance(1, 20) { 900 } else { 40 };
        at += Point::new(rng.range(-stride..stride), rng.range(-stride..stride));
        at = Point::new(at.x.clamp(-200, 840), at.y.clamp(-200, 560));
        at
    };
    let targets: Vec<_> = (0..3000).map(wander).chain([(i32::MAX, i32::MIN).into(); 9]).collect();
    for settings in [CameraSettings::default(), CameraSettings::platformer(16)] {
        let views = |level: Rect| {
            let mut camera = camera_in(level);
            camera.settings = settings;
            path(&mut camera, targets.iter().copied())
        };
        assert!(views(LEVEL).iter().all(|&view| Rect::new(0, 0, 321, 189).contains(view)));
        assert!(views(Rect::new(0, 0, 160, 96)).iter().all(|&view| view == Point::new(-80, -42)));
        let strip = views(Rect::new(0, 0, 640, 96));
        assert!(strip.iter().all(|view| view.y == -42));
        assert!([0, 320].iter().all(|&x| strip.iter().any(|view| view.x == x)));
    }
    let mut camera = camera_in(LEVEL);
    assert_eq!(path(&mut camera, [(2000, 184); 120])[119].x, 320);
    assert!(path(&mut camera, [(400, 184)])[0].x < 320);
}

#[test]
fn camera_changes_target() {
    let mut camera = camera_in(LEVEL);
    assert_eq!(path(&mut camera, [(200, 184); 9]), [Point::new(40, 94); 9]);
    let mut snapped = camera.clone();
    let views = path(&mut camera, [(440, 184); 120]);
    assert!(views.windows(2).all(|pair| pair[0].x <= pair[1].x));
    assert!(views.iter().all(|view| view.y == 94));
    assert!((41..80).contains(&views[0].x) && views[10].x < 280);
    assert_eq!(views[119].x, 280);
    snapped.snap((440, 184));
    assert_eq!(snapped.view().position, Point::new(280, 94));
}

#[test]
fn easing_is_the_same_at_any_frame_rate() {
    let after_half_a_second = |frames: i32, target: fn(Fixed) -> Fixed| {
        let mut camera = camera_in(None);
        camera.snap((0, 0));
        for frame in 1..=frames {
            let x = target(Fixed::ratio(frame, frames));
            camera.follow_for(
                Vector::new(x, Fixed::ZERO),
                Duration::from_millis(500) / frames as u32,
            );
        }
        Fixed::from(camera.view().position.x) + camera.view().subpixel.x
    };
    for target in [|_| Fixed::from(400), |time| time * 90] {
        let at_60 = after_half_a_second(30, target);
        assert!(at_60 > Fixed::from(-150) && at_60 + Fixed::from(165) < target(Fixed::ONE));
        for frames in [5, 15, 72, 120, 500] {
            assert!(
                (after_half_a_second(frames, target) - at_60).abs() < Fixed::ratio(1, 20),
                "{frames}"
            );
        }
    }
}

#[test]
fn a_fast_fall_never_leaves_the_hero_off_screen() {
    for gravity in [1, 7, 60] {
        let mut camera = camera_in(Rect::new(0, 0, 640, 9_000_000));
        camera.settings =
            CameraSettings { half_life: Fixed::from(60), ..CameraSettings::platformer(16) };
        for tick in 0..300 {
            let position = Point::new(300, 500 + gravity * tick * tick / 2);
            camera.follow(Target { grounded: false, ..position.into() });
            assert!(camera.view().rect().grown(-30, -30).contains(position), "tick {tick}");
        }
    }
}

#[test]
fn the_dead_zone_holds_the_view_and_look_ahead_leads_it() {
    let mut camera = camera_in(None);
    camera.settings.dead_zone = Size::new(40, 20);
    let views = path(&mut camera, [(0, 0), (20, 10), (-20, -10), (5, 5)]);
    assert_eq!(views, [Point::new(-160, -90); 4]);
    assert_eq!(path(&mut camera, [(30, 0); 99])[98], Point::new(-150, -90));

    let mut camera = camera_in(None);
    camera.settings.look_ahead = Size::new(32, 0);
    assert_eq!(path(&mut camera, (0..300).map(|tick| (tick.min(200), 0)))[299].x, 200 + 32 - 160);
}

#[test]
fn vertical_follow_waits_for_a_landing() {
    let mut camera = camera_in(None);
    camera.settings.wait_for_landing = true;
    camera.follow((0, 0));
    let jump = (0..30).map(|tick| Target { grounded: false, ..(0, -2 * tick).into() });
    assert!(path(&mut camera, jump).iter().all(|view| view.y == -90));
    let landed = path(&mut camera, [(0, -48); 99]);
    assert!((-99..-90).contains(&landed[0].y));
    assert_eq!(landed[98].y, -138);
}

#[test]
fn a_new_room_is_eased_into() {
    let mut camera = camera_in(Rect::new(0, 0, 320, 180));
    camera.follow((319, 90));
    camera.set_bounds(Rect::new(320, 0, 320, 180));
    let views = path(&mut camera, (0..99).map(|tick| (320 + tick, 90)));
    assert!(views[0].x < 50 && views[98].x == 320);
    assert!(views.windows(2).all(|pair| (0..50).contains(&(pair[1].x - pair[0].x))));
}

#[test]
fn shake_stays_in_bounds_and_dies_away() {
    let mut camera = camera_in(LEVEL);
    camera.follow((0, 184));
    camera.shake(6, 20);
    let views = path(&mut camera, [(0, 184); 30]);
    assert!(views.iter().all(|view| (0..=6).contains(&view.x) && (88..=100).contains(&view.y)));
    assert!(views.iter().any(|view| view.y < 94) && views.iter().any(|view| view.y > 94));
    assert_eq!(views[20..], [Point::new(0, 94); 10]);
}

#[test]
fn zoom_keeps_the_centre_and_maps_both_ways() {
    let mut camera = camera_in(LEVEL);
    camera.follow((200, 184));
    camera.set_zoom(2);
    let view = camera.view();
    assert_eq!(view.rect(), Rect::new(120, 139, 160, 90));
    assert_eq!(view.world_to_screen((200, 184)), Point::new(160, 90));
    assert_eq!(view.screen_to_world((161, 91)), Point::new(200, 184));
    assert_eq!(view.screen_to_world((-1, -1)), Point::new(119, 138));
}

#[test]
fn after_any_extreme_calls_it_still_settles_on_its_target() {
    let edges = [i32::MIN, -70_000, -1, 0, 1, 3, 200, 70_000, i32::MAX];
    for seed in 0..300 {
        let (rng, mut camera) = (&mut Rng::new(seed), camera_in(LEVEL));
        for _ in 0..30 {
            let [a, b, c, d] = [(); 4].map(|()| crate::random::pick(rng, &edges));
            match rng.range(0..8) {
                0 => camera.set_bounds(Rect::new(a, b, c, d)),
                1 => camera.set_size((a, b)),
                2 => camera.set_zoom(a),
                3 => camera.shake(a, b.min(99)),
                4 => camera.follow_for((a, b), if c > 0 { Duration::MAX } else { Duration::ZERO }),
                5 => {
                    let (dead_zone, look_ahead) = (Size::new(b, c), Size::new(c, d));
                    camera.settings = CameraSettings {
                        half_life: a.into(),
                        dead_zone,
                        look_ahead,
                        ..CameraSettings::platformer(d)
                    };
                }
                _ => camera.follow(Target { subpixel: (c, d).into(), ..(a, b).into() }),
            }
            camera.view().world_to_screen((c, d));
        }
        camera.settings = CameraSettings::default();
        camera.set_zoom(1);
        camera.set_size((320, 180));
        camera.set_bounds(LEVEL);
        assert_eq!(path(&mut camera, [(200, 184); 300])[299], Point::new(40, 94), "seed {seed}");
    }
}
