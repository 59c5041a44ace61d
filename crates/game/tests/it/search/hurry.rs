//! The search's copy of a game, in which far actors doze, against the real one.

use pixelpond_game::{Button, Controls, Event, Outcome, Platformer, Rules};
use pixelpond_geom::Rng;
use pixelpond_level::{Level, LoadOptions, Memory};

const SETTINGS: &str = "format = 2
[vars]
coins = 0
[hero]
health = 1000
attack = 'Spark'
[actors]
Spark = { move = 'straight', damage = 1 }
Spit = { move = 'thrown', damage = 1 }
Walker = { move = 'patrol', damage = 1, health = 2, stompable = true }
Hopper = { move = 'hop', damage = 1, health = 2 }
Gunner = { move = 'chase', damage = 1, health = 3, attack = 'Spit', sight = 5 }
Bat = { move = 'fly', damage = 1, health = 1, direction = 'left', sight = 4 }
Crate = { move = 'fall', solid = true, health = 2 }
Dog = { move = 'chase', team = 'hero', damage = 1, health = 9, sight = 4 }
Coin = { gives = { coins = 1 } }";

fn any_level(rng: &mut Rng, is_armed: bool) -> Level {
    let mut row = |letters: &str, share| -> String {
        let mut pick = |_| {
            if rng.chance(1, share) {
                letters.as_bytes()[rng.range(0..letters.len() as i32) as usize] as char
            } else {
                '.'
            }
        };
        (0..150).map(&mut pick).collect()
    };
    let rows = [
        row("AAAIZ", 12),
        row("############----%", 3),
        row("XZ", 20),
        row("=", 100),
        row("AAAAAAAAQQQQFFFFZZZZYIJ##W", 5),
    ];
    let classes = "class A: Walker\nclass Q: Hopper\nclass F: Gunner\nclass X: Bat\nclass Y: Dog\nclass Z: Coin\nclass I: Crate";
    let text =
        format!("{classes}\n#{}#\n#P{}\n{}", rows[..4].join("#\n#"), rows[4], "#".repeat(152));
    let settings =
        if is_armed { SETTINGS.to_owned() } else { SETTINGS.replace("attack = 'Spark'", "") };
    let files = Memory::new()
        .with("pixelpond.toml", settings.into_bytes())
        .with("hall.txt", text.into_bytes());
    Level::load_from(&files, "hall.txt", &LoadOptions::default()).unwrap()
}

#[test]
fn the_hero_meets_all_that_it_would_have() {
    let (mut hits, mut stale) = (0, 0);
    for seed in 0..24 {
        let mut rng = Rng::new(seed);
        let mut real = Platformer::start(&any_level(&mut rng, seed % 2 == 0));
        let (mut hurried, mut controls) = (real.clone(), Controls::NONE);
        hurried.hurry();
        for tick in 0..2500 {
            if rng.chance(1, 12) {
                let way =
                    if rng.chance(1, 5) == (tick < 1600) { Button::LEFT } else { Button::RIGHT };
                controls = [way.into(), way | Button::JUMP, way | Button::ATTACK]
                    [rng.range(0..3) as usize];
                hurried = hurried.clone();
            }
            let [events, own] = [&mut real, &mut hurried].map(|game| {
                let mut events = Vec::new();
                game.step(&[controls], &mut events);
                events
            });
            assert_eq!(
                (real.status(), &events),
                (hurried.status(), &own),
                "seed {seed}, tick {tick}"
            );
            hits += events.iter().filter(|event| event.name == Event::HIT).count();
            if real.status().outcome != Outcome::Playing {
                break;
            }
        }
        stale += real
            .actors()
            .zip(hurried.actors())
            .filter(|(real, own)| real.age() != own.age())
            .count();
    }
    assert!(hits > 200 && stale > 50, "{hits} hits, and {stale} actors dozed");
}
