//! The project's own actors, which do only what their keys under `[actors]` say.

use pixelpond_geom::{Point, Rng};
use pixelpond_level::Kind;
use pixelpond_rules::palette::{CLAY, INK, LILAC, RED, SKY};
use pixelpond_rules::{Button, Clues, Controls, Outline, Purpose};

use crate::game::{
    AddShape, Behaviour, Depth, Painter, Pilot, Platformer, REACH_TILES, Spec, Tool, covers_hero,
    pick,
};
use crate::pool::{ActorId, ActorState, Layer, Layers, Set};
use crate::stats::Team;

/// The most attacks that the route search spends on one foe at a time.
const MOST_ATTACKS: u32 = 60;

pub(super) const SPEC: Spec = Spec {
    depth: Depth::Creatures,
    draws_in_front: true,
    purpose: Some(Purpose::Timing),
    clues: Some(clues),
    tool: Some(Tool {
        is_at_hand: |game| game.layout.hero_attack.is_some() && !foes(game).is_empty(),
        apply: fight,
    }),
    ..Spec::new(Kind::Actor, |_| Box::new(LabelledBox))
};

/// How one with no art is drawn.
#[derive(Debug)]
struct LabelledBox;

impl Behaviour for LabelledBox {
    fn draw(&self, actor: &ActorState, painter: &mut Painter) {
        if !covers_hero(actor) && !painter.class(actor).is_trigger(&painter.layout.level) {
            draw_box(actor, painter);
            painter.label(actor);
        }
    }

    fn shapes(&self, actor: &ActorState, game: &Platformer, add: AddShape) {
        if game.layout.class(actor).interaction.is_some() {
            add(Outline::Sensor(actor.rect()), None);
        }
    }

    fn draw_in_front(&self, actor: &ActorState, painter: &mut Painter) {
        if covers_hero(actor) {
            draw_box(actor, painter);
        }
    }
}

fn draw_box(actor: &ActorState, painter: &mut Painter) {
    let color = match actor.stats.team {
        Team::Hero => SKY,
        Team::Enemy if actor.stats.damage > 0 => RED,
        Team::Enemy if actor.stats.is_solid => CLAY,
        Team::Enemy => LILAC,
    };
    let (rect, dot) = (actor.rect(), painter.stage.art_pixel());
    let has_rim = rect.w.min(rect.h) > 3 * dot;
    painter.stage.fill(rect, if has_rim { INK } else { color });
    if has_rim {
        painter.stage.fill(rect.grown(-dot, -dot), color);
    }
}

fn clues(game: &Platformer, clues: &mut Clues) {
    if !game.actors.may_have(Set::WITH_STATS) {
        return;
    }
    let (mut blocks, mut foes) = (0_u32, game.actors.shelved_foes());
    for actor in
        game.actors.iter(Set::WITH_STATS).filter(|it| it.can_be_hurt() && it.spawner.is_none())
    {
        if game.is_worth_beating(actor) {
            clues.tally(&(actor.id, actor.stats.health));
        }
        *(if actor.solid.is_some() { &mut blocks } else { &mut foes }) += 1;
    }
    // Counts and not sets, or the level would be explored anew for each order of beating them.
    clues.progress(&blocks);
    clues.maybe_tally(&foes);
}

/// What the hero could beat, nearest first.
fn foes(game: &Platformer) -> Vec<ActorId> {
    let (hero, reach) = (game.hero.center(), REACH_TILES / 2 * game.layout.tile);
    let (mut foes, layers) = (Vec::new(), Layers::of(Layer::Enemy).and(Layer::Obstacle));
    game.actors.each_near(layers, game.hero.rect().grown(reach, reach / 2), |it| {
        let apart = it.rect().center() - hero;
        foes.extend(it.can_be_hurt().then(|| (apart.x.abs() + 2 * apart.y.abs(), it.id)));
    });
    foes.sort_unstable();
    foes.into_iter().map(|(_, id)| id).collect()
}

/// The route search's attack: goes for a foe until it is beaten, and then on a little.
fn fight(pilot: &mut Pilot, _: Point, rng: &mut Rng) -> Option<()> {
    let (foes, tile) = (foes(&pilot.game), pilot.game.layout.tile);
    let foe = pick(&foes[..foes.len().min(1 << rng.range(0..4))], rng)?;
    let weapon = &pilot.game.layout.classes[pilot.game.layout.hero_attack? as usize];
    let range = match weapon.stats.movement.is_shot() {
        true => rng.range(tile / 2..REACH_TILES / 2 * tile),
        false => rng.range(0..weapon.rect.w + tile / 2),
    };
    let (mut way, mut misses) = (pilot.game.hero.facing(), 0);
    for _ in 0..MOST_ATTACKS {
        let seen = |game: &Platformer| game.actor(foe).map(|it| (it.rect(), it.health()));
        let Some((rect, health)) = seen(&pilot.game).filter(|_| misses < 4) else { break };
        way = if rect.center().x < pilot.game.hero.center().x { -1 } else { 1 };
        pilot.tick(Controls::toward(way * i32::from(pilot.game.hero.facing() != way), 0))?;
        let is_in_range = |game: &Platformer| {
            seen(game).is_none_or(|(it, _)| game.hero.rect().grown(range, 64 * tile).overlaps(it))
        };
        pilot.walk(way, 240, is_in_range)?;
        if rect.bottom() < pilot.game.hero.center().y {
            let is_level = |game: &Platformer| game.hero.center().y < rect.bottom() - 1;
            pilot.hold_until(
                Button::JUMP.into(),
                pilot.game.hero.tuning().jump_ticks + 1,
                is_level,
            )?;
        }
        pilot.tick(Button::ATTACK)?;
        pilot.hold(Controls::NONE, rng.range(4..16))?;
        pilot.hold_until(Controls::NONE, 120, |game| game.hero.is_grounded())?;
        misses =
            if seen(&pilot.game).is_some_and(|(_, left)| left == health) { misses + 1 } else { 0 };
    }
    pilot.hold(Controls::toward(way, 0), rng.range(0..40))
}
