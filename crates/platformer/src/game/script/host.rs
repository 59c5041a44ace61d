//! Lends the game to the script engine, whose functions cannot borrow it.

use std::cell::RefCell;
use std::sync::Arc;

use pixelpond_geom::Point;
use pixelpond_level::Level;
use pixelpond_rules::Event;
use rhai::{Dynamic, Position};

use super::Program;
use crate::game::{Platformer, Trouble};
use crate::pool::{ActorId, Target};

/// What a handler works on. Between handlers it holds a blank game.
pub(super) struct Host {
    pub game: Platformer,
    pub events: Vec<Event>,
    /// Whose handler it is.
    pub this: Target,
    /// They go when the handler ends, so that it can still read them.
    pub removed: Vec<ActorId>,
    program: Option<Arc<Program>>,
}

thread_local! {
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

/// Swapping moves no actor, where a clone would have each one copied on its next change.
pub(super) fn lend<T>(
    program: &Arc<Program>,
    this: Target,
    game: &mut Platformer,
    events: &mut Vec<Event>,
    run: impl FnOnce() -> T,
) -> T {
    let mut swap = |program| {
        HOST.with_borrow_mut(|host| {
            let host = host.get_or_insert_with(|| {
                let blank = Level::from_text("P\n#").expect("this is a level");
                let game = Platformer::new(&blank, game.layout.specs);
                Host { game, events: Vec::new(), this, removed: Vec::new(), program: None }
            });
            for id in std::mem::take(&mut host.removed) {
                host.game.remove(id);
            }
            std::mem::swap(&mut host.game, game);
            std::mem::swap(&mut host.events, events);
            (host.this, host.program) = (this, program);
        });
    };
    swap(Some(program.clone()));
    let result = run();
    swap(None);
    result
}

pub(super) fn with<T>(act: impl FnOnce(&mut Host) -> T) -> T {
    HOST.with_borrow_mut(|host| {
        act(host.as_mut().expect("scripts run only while the game is lent"))
    })
}

pub(super) fn constant(name: &str) -> Option<Dynamic> {
    with(|host| host.program.as_ref()?.constant(name))
}

pub(super) fn print(text: &str) {
    with(|host| {
        let printed =
            host.program.as_ref().map(|it| it.error(Position::NONE, format!("it prints: {text}")));
        printed.into_iter().for_each(|line| host.game.note(Trouble::Printed(line)));
    });
}

impl Host {
    /// The middle of the one whose handler it is.
    pub fn here(&self) -> Point {
        let actor = self.this.actor().and_then(|id| self.game.actors.get(id));
        actor.map_or(self.game.hero.center(), |actor| actor.rect().center())
    }
}
