//! Recordings that show the search what it cannot do alone, such as a hard fight.

use pixelpond_level::Kind;
use pixelpond_rules::{Button, Controls, Game, Outcome, Recording, Rules, Support};

use super::legs::Leg;
use super::solver::Solver;
use super::world::World;

/// The part of a hint that is played in one room.
pub(super) struct Stay {
    site: usize,
    /// The id of the door or the checkpoint that it begins at; none for the start.
    place: Option<u32>,
    /// For how many ticks the character is still appearing.
    spawning: usize,
    inputs: Vec<Controls>,
}

/// Cuts a recording at each door. What no longer plays as it did is found out when it is tried.
pub(super) fn stays<R: Rules>(world: &mut World<R>, hint: &Recording) -> Vec<Stay> {
    let is_it =
        |site: &usize| hint.level_name().is_none_or(|name| world.level(*site).has_room(name));
    let Some(mut site) = (0..world.sites.len()).find(is_it) else { return Vec::new() };
    let Ok(mut game) = hint.begin::<R>(world.level(site)) else { return Vec::new() };
    let begin = |site, game: &Game<R>| Stay {
        site,
        place: place_of(game),
        spawning: 0,
        inputs: Vec::new(),
    };
    let (mut stays, mut stay) = (Vec::new(), begin(site, &game));
    for controls in hint.iter() {
        if game.departure().is_some() {
            let Some(next) = world.go_through(&mut game) else { break };
            site = next;
            stays.push(std::mem::replace(&mut stay, begin(site, &game)));
        }
        stay.spawning += usize::from(
            stay.spawning == stay.inputs.len() && game.status().support() == Support::Spawning,
        );
        game.step(&[controls], &mut Vec::new());
        stay.inputs.push(controls);
    }
    stays.push(stay);
    stays
}

fn place_of<R: Rules>(game: &Game<R>) -> Option<u32> {
    game.saved().place(game.level()).map(|object| object.id)
}

impl<R: Rules> Solver<'_, R> {
    /// The stays that may fit a state: those of its room, if it has just been entered or saved.
    pub(super) fn hints_for(&self, state: usize) -> impl Iterator<Item = usize> {
        let state = &self.states[state];
        (0..self.hints.len()).filter(move |&it| {
            self.hints[it].site == state.site && (state.is_saved || state.parent.is_none())
        })
    }

    /// Plays a stay as it is, without its first wait, and after loading the save or going to its
    /// checkpoint, as it may have been recorded in any of those ways.
    pub(super) fn play_hint(&mut self, state: usize, index: usize) -> Vec<Leg<R>> {
        let mut starts = vec![
            (Leg::from(&self.states[state].game), 0),
            (Leg::from(&self.states[state].game), self.hints[index].spawning),
        ];
        let mut saved = Some(Leg::from(&self.states[state].game));
        let level = self.states[state].game.level().clone();
        let checkpoint = self.hints[index]
            .place
            .and_then(|id| level.object(id))
            .filter(|it| it.kind() == Some(Kind::Checkpoint));
        if let Some(checkpoint) =
            checkpoint.filter(|it| place_of(&self.states[state].game) != Some(it.id))
        {
            let outlook = self.outlook(state);
            let step = self
                .checkpoints(state, &outlook, false)
                .into_iter()
                .find(|it| it.task.rect == checkpoint.rect);
            saved = step.and_then(|step| self.play(state, &step, &outlook).pop());
        }
        let saved = saved.filter(|leg| place_of(&leg.game) == self.hints[index].place);
        starts.extend(saved.map(|mut leg| {
            leg.tick(Button::CONTINUE);
            (leg, 0)
        }));
        let ban = self.ban_in(self.states[state].site);
        let play = |(mut leg, skipped): (Leg<R>, usize)| {
            for &controls in &self.hints[index].inputs[skipped..] {
                if leg.game.departure().is_some() {
                    break;
                }
                let events = leg.tick(controls);
                (!ban.is_pressed(controls) && !ban.is_touched(leg.game.status().body, &events))
                    .then_some(())?;
            }
            (leg.game.status().outcome != Outcome::Dead).then_some(leg)
        };
        starts.into_iter().filter_map(play).collect()
    }
}
