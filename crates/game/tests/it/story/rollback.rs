//! A game is a value, also across doors, dialogue and scripts.

use pixelpond_game::{Button, Controls, Game, Levels, Platformer};
use pixelpond_geom::{Rng, StableHash};

use super::{Project, thing};

const SETTINGS: &str = "[vars]\nn = 0\n[hero]\nhealth = 3\nlives = 2\nattack = 'Shot'\n\
    [actors.Shot]\nmove = 'straight'\ndamage = 1\n[actors.Spit]\nmove = 'thrown'\ndamage = 1\n\
    [actors.Coin]\ngives = { n = 1 }\nsays = 'A coin.'\n[actors.Imp]\nhealth = 4\ndrops = 'Coin'\nscript = 'imp.rhai'";
const IMP: &str = r#"
    fn on_spawn() { this.seen = []; after(0.3, "spit"); }
    fn on_tick() { this.vx = sin(time() * 200) * 0.7; }
    fn on_timer(name) { create("Spit", this.x, this.y - 8); after(random(0.2, 1.5), name); }
    fn on_hit(other, damage) { this.seen.push(other.x); vars.n += random(1, 9); }
    fn on_use() { ask("Well?", ["Dig", "Leave"]); }
    fn on_choice(index) { if index == 0 { dig(this.x, this.y, 4); } else { travel("a"); } }
    fn on_death() { say(`${this.seen}`); save(); }"#;

fn held(rng: &mut Rng) -> Controls {
    let buttons = [Button::JUMP, Button::ATTACK, Button::UP, Button::DOWN];
    let way = Controls::toward(rng.range(-1..2), 0);
    let pressed = buttons.into_iter().filter(|_| rng.chance(1, 3)).fold(way, |all, it| all | it);
    if rng.chance(1, 200) { Button::CONTINUE.into() } else { pressed }
}

#[test]
#[cfg_attr(not(feature = "scripts"), ignore = "it needs scripts")]
fn going_back_to_any_tick_and_playing_on_meets_the_same_hashes() {
    let room = |other| {
        let door = |x, name, to| thing("door", x, &[("name", name), ("to", other), ("door", to)]);
        let wall = r#"<object type="solid" x="130" y="0" width="16" height="160"/>"#;
        [
            door(1, "Left", "Right"),
            door(110, "Right", "Left"),
            thing("Imp", 60, &[]),
            thing("checkpoint", 80, &[]),
            wall.into(),
        ]
        .concat()
    };
    let project =
        Project::new(SETTINGS, &room("b")).with_hall("b.tmx", &room("a")).with("imp.rhai", IMP);
    let mut events = Vec::new();
    for seed in 0..6 {
        let (mut rng, mut levels) = (Rng::new(seed), Levels::new(&project.0));
        let mut inputs = Vec::new();
        while inputs.len() < 2000 {
            inputs.extend(std::iter::repeat_n(held(&mut rng), rng.range(1..14) as usize));
        }
        let mut plain = Game::<Platformer>::start(&project.load("a.tmx"));
        let mut past = vec![plain.clone()];
        let step = |controls: &Controls| {
            levels.step(&mut plain, &[*controls], &mut events).unwrap();
            plain.stable_hash()
        };
        let hashes: Vec<_> = inputs.iter().map(step).collect();

        let mut levels = Levels::new(&project.0);
        while let Some(&controls) = inputs.get(past.len() - 1) {
            if rng.chance(1, 40) {
                past.truncate(past.len().saturating_sub(rng.range(0..40) as usize).max(1));
                // A guess at the inputs that turns out wrong, as in rollback.
                let mut guess = past[past.len() - 1].clone();
                (0..8).for_each(|_| {
                    _ = levels.step(&mut guess, &[held(&mut rng)], &mut Vec::new()).unwrap()
                });
                continue;
            }
            let mut game = past[past.len() - 1].clone();
            levels.step(&mut game, &[controls], &mut Vec::new()).unwrap();
            assert_eq!(
                game.stable_hash(),
                hashes[past.len() - 1],
                "seed {seed}, tick {}",
                past.len()
            );
            past.push(game);
        }
    }
    for name in ["door", "talk", "select", "defeat", "save", "dig", "game_over"] {
        assert!(events.iter().any(|event| event.name == name), "no run had a {name}");
    }
}
