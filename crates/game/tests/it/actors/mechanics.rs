//! A mechanic's hold on the actors.

use pixelpond_game::{
    ActorId, Button, Cause, Controls, Event, Harm, Mechanic, Platformer, Rules, Target, With,
};
use pixelpond_geom::{Rect, stable_hash};
use pixelpond_level::Level;

use super::{Project, all, standing};

fn play<M: Mechanic>(
    project: &Project,
    ticks: u32,
    held: impl Into<Controls>,
) -> (With<M>, Vec<&'static str>) {
    let (mut game, mut events, held) = (With::<M>::start(&project.load()), Vec::new(), held.into());
    (0..ticks).for_each(|_| game.step(&[held], &mut events));
    (game, events.iter().map(|event| event.name).collect())
}

/// A mechanic with one number for its state, and these methods beside `start`.
macro_rules! mechanic {
    ($name:ident { $($methods:tt)* }) => {
        #[derive(Clone)]
        struct $name {
            count: u32,
        }
        stable_hash!($name { count });
        impl Mechanic for $name {
            fn start(_: &Level, _: &mut Platformer) -> Self {
                Self { count: 0 }
            }
            $($methods)*
        }
    };
}

mechanic!(Autorun {
    fn before_step(&mut self, game: &mut Platformer, controls: &mut Controls, _: &mut Vec<Event>) {
        (self.count, *controls) = (game.tick(), Button::RIGHT.into());
    }

    fn step(&mut self, game: &mut Platformer, _: Controls, _: &mut Vec<Event>) {
        assert_eq!(game.tick(), self.count + 1);
    }
});

mechanic!(Riser {
    fn step(&mut self, _: &mut Platformer, _: Controls, _: &mut Vec<Event>) {}

    fn move_actor(&mut self, game: &mut Platformer, id: ActorId) -> bool {
        let mut actor = game.actor_mut(id).unwrap();
        let is_mine = actor.get().is("balloon");
        if is_mine {
            actor.move_by((0, -1));
        }
        is_mine
    }
});

mechanic!(Armour {
    fn step(&mut self, _: &mut Platformer, _: Controls, _: &mut Vec<Event>) {}

    fn harm(&mut self, _: &Platformer, mut harm: Harm) -> Option<Harm> {
        self.count += 1;
        harm.amount /= 2;
        (harm.cause != Cause::Hazard).then_some(harm)
    }
});

mechanic!(Bomb {
    fn step(&mut self, game: &mut Platformer, _: Controls, _: &mut Vec<Event>) {
        if game.tick() == 1 {
            let id = game.spawn("rat", (108, 160)).unwrap();
            game.actor_mut(id).unwrap().set_health(9);
            let near: Vec<_> = game.actors_in(Rect::new(90, 100, 50, 60)).map(|it| it.id()).collect();
            near.into_iter().for_each(|id| game.hurt(Target::Actor(id), 4, (90, 160)));
        }
    }
});

#[test]
fn it_runs_before_the_step_and_may_change_the_controls() {
    let (_, events) =
        play::<Autorun>(&Project::text("", "", &["P..E", "####"]), 90, Controls::NONE);
    assert!(events.contains(&"win"));
}

#[test]
fn it_gives_one_class_a_move_of_its_own() {
    let settings = "[actors.Balloon]\nmove = 'fall'\n[actors.Rat]\nmove = 'patrol'";
    let (game, _) = play::<Riser>(
        &Project::hall(settings, &(standing("Balloon", 100) + &standing("Rat", 200))),
        30,
        Controls::NONE,
    );
    let places: Vec<_> = game.game.actors().map(|it| it.rect().position()).collect();
    assert!(places[0] == (100, 114).into() && places[1].x < 190, "{places:?}");
}

#[test]
fn it_changes_and_vetoes_harm() {
    let project = Project::text(
        "[hero]\nhealth = 9\n[actors.Thorn]\ndamage = 4",
        "A=Thorn",
        &["P.^^..A", "#######"],
    );
    let (game, events) = play::<Armour>(&project, 110, Button::RIGHT);
    assert!(game.mechanic.count > 2 && !events.contains(&"die"));
    assert_eq!(game.game.health(), 7);
    assert_eq!(play::<(Armour, Armour)>(&project, 110, Button::RIGHT).0.game.health(), 8);
}

#[test]
fn it_spawns_finds_and_hurts_actors_and_another_sees_that_harm() {
    let project =
        Project::hall("[actors.Rat]\nhealth = 3", &(standing("Rat", 120) + &standing("Rat", 300)));
    let healths = |game: &Platformer| all(game, "Rat").map(|it| it.health()).collect::<Vec<_>>();
    assert_eq!(healths(&play::<Bomb>(&project, 1, Controls::NONE).0.game), [3, 5]);
    assert_eq!(healths(&play::<(Bomb, Armour)>(&project, 1, Controls::NONE).0.game), [1, 3, 7]);
}

#[test]
fn it_gets_a_sprites_mask() {
    let project =
        Project::hall("[sprites]\nwand = 'a.png'", "")
            .with_picture("a.png", (4, 2), |x, _| [0, 0, 0, [0, 20, 21, 255][x as usize]]);
    let sprite = project.run().game.sprite("Wand").unwrap();
    assert_eq!(
        sprite.clip("idle").pose(0, (10, 10), 1).hitbox().bounds(),
        Some(Rect::new(10, 8, 2, 2))
    );
}

#[test]
fn a_button_of_its_own_called_attack_takes_the_place_of_ours() {
    const OWN: Button = Button::custom(0, "attack", &["J"]);
    mechanic!(Brawler {
        fn buttons() -> Vec<Button> {
            vec![OWN]
        }

        fn step(&mut self, _: &mut Platformer, _: Controls, _: &mut Vec<Event>) {}
    });
    let attacks: Vec<_> =
        With::<Brawler>::buttons().into_iter().filter(|it| it.name() == "attack").collect();
    assert_eq!(attacks, [OWN]);
}
