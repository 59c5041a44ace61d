//! One long run over everything, whose hash is the same in every build, on every processor.

use std::collections::BTreeSet;

use pixelpond_geom::{Fixed, Hasher, Point, Rng, StableHash, stable_hash};
use pixelpond_mask::{Mask, VectorPath};
use pixelpond_physics::{
    Body, Event, Hero, Input, Solid, SolidId, Solids, Squares, Surroundings, Terrain, Tuning,
};

use crate::properties::random_input;

/// A commit that changes this changes how recordings replay, and must say why.
const PINNED_HASH: u64 = 0x30a3_ba97_6d55_8513;

const TICKS: i32 = 20_000;

const LEVEL: &str = r"
#..................#
#..................#
#..---H#...........#
#.....H......--....#
#.....H............#
#..../##\.^.#~~~~#.#
#.../####\#.#~~~~#.#
####################
####################";

#[derive(Clone, Debug, PartialEq)]
struct Game {
    terrain: Terrain,
    solids: Solids,
    movers: [SolidId; 3],
    squares: Squares,
    hero: Hero,
    ball: Body,
    input: Input,
    rng: Rng,
}

stable_hash!(Game { terrain, solids, movers, squares, hero, ball, input, rng });

impl Game {
    fn new() -> Self {
        let (mut solids, wedge) = (Solids::new(), Mask::from_fn(30, 15, |x, y| 2 * y >= x));
        let movers = [
            Solid::new((16, 40, 30, 20)),
            Solid::new((150, 70, 32, 4)).one_way(),
            Solid::from_shape(wedge, (200, 60)),
        ];
        let tuning = Tuning {
            wall_slide: true,
            wall_jump: true,
            dash: true,
            air_jumps: 1,
            ..Tuning::default()
        };
        Self {
            terrain: Terrain::from_text(LEVEL).unwrap(),
            movers: movers.map(|solid| solids.add(solid)),
            solids,
            squares: Squares::default(),
            hero: Hero::new((40, 128), tuning).unwrap(),
            ball: Body::new(disc(), (100, 0)),
            input: Input::default(),
            rng: Rng::new(1),
        }
    }

    /// Returns the names of what happened.
    fn step(&mut self, tick: i32) -> Vec<String> {
        let sign = if tick / 100 % 2 == 0 { 1 } else { -1 };
        for (id, (x, y)) in self.movers.into_iter().zip([(0, 5), (3, -2), (4, 1)]) {
            self.solids[id].set_velocity((Fixed::ratio(sign * x, 8), Fixed::ratio(sign * y, 8)));
        }
        self.solids.step();
        let spot = Point::new(self.rng.range(24..296), self.rng.range(20..130));
        match tick % 200 {
            0 => _ = self.terrain.dig(disc().at_point(spot)),
            50 => _ = self.terrain.fill(disc().at(spot.x, 124)),
            100 | 150 => _ = self.squares.spawn(&self.terrain, &self.solids, spot),
            199 => self.hero.respawn(spot),
            _ => {}
        }
        self.squares.retain(|square| square.rect().y < 200 && (tick % 5000 > 0));
        let events = self.squares.step(&self.terrain, &self.solids, &[self.hero.rect()]);
        let mut names: Vec<_> = events.iter().map(|event| format!("Square{event:?}")).collect();

        self.input = random_input(&mut self.rng, self.input);
        for event in
            self.hero.step_among(&self.terrain, &self.solids, &mut self.squares, self.input)
        {
            names.push(match event {
                Event::Jumped { from, .. } => format!("From{from:?}"),
                _ => format!("{event:?}"),
            });
        }
        let around = Surroundings::new((&self.terrain, &self.solids, &self.squares));
        if self.ball.ride(around).crushed
            || around.cast_ray(spot, self.hero.center()).is_none() && tick % 64 == 0
        {
            self.ball.teleport(spot);
        }
        self.ball.move_by(around, (Fixed::ratio(sign * 4, 3), 2));
        names.push(format!("{:?}", self.hero.motion()));
        names.iter().map(|name| name.split(' ').next().unwrap().to_owned()).collect()
    }
}

fn disc() -> Mask {
    Mask::from_fn(9, 9, |x, y| (x - 4).pow(2) + (y - 4).pow(2) <= 18)
}

#[test]
fn a_long_run_ends_on_the_pinned_hash() {
    VectorPath::on_each(|path| {
        let (mut game, mut hasher, mut seen) = (Game::new(), Hasher::new(), BTreeSet::new());
        for tick in 0..TICKS {
            seen.extend(game.step(tick));
            hasher.write(&game);
        }
        let everything = "Climb Crushed Dash Dashed Fall FromAir FromGround FromLadder FromWall FromWater \
            HitHead Idle Jump Landed Run Splashed SquareCrushed SquareLanded SquareSplashed Swim \
            TouchedHazard WallSlide";
        assert_eq!(Vec::from_iter(seen).join(" "), everything, "the run must cover every feature");
        assert_eq!(hasher.finish(), PINNED_HASH, "{:#018x} on {}", hasher.finish(), path.name());
    });
}

#[test]
fn a_clone_rolled_back_replays_the_same() {
    let mut game = Game::new();
    for start in (0..3000).step_by(8) {
        let (mut rewound, hash) = (game.clone(), game.stable_hash());
        let events: Vec<_> = (start..start + 8).map(|tick| game.step(tick)).collect();
        assert_eq!(
            rewound.stable_hash(),
            hash,
            "the clone changed with the original at tick {start}"
        );
        assert!((start..).zip(events).all(|(tick, events)| rewound.step(tick) == events));
        assert_eq!((&rewound, rewound.stable_hash()), (&game, game.stable_hash()), "tick {start}");
    }
}
