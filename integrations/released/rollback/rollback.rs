//! All that joins ggrs to pixelpond. It works for any `Rules`: a save is a clone, a checksum is the
//! stable hash, and an input is the bits of `Controls`.

use std::marker::PhantomData;
use std::net::SocketAddr;

use ggrs::{Config, GgrsRequest, PredictRepeatLast};
use pixelpond::{Controls, Event, Level, Rules};

pub struct Netplay<R>(PhantomData<R>);

impl<R: Rules> Config for Netplay<R> {
    type Input = u32;
    type InputPredictor = PredictRepeatLast;
    type State = R;
    type Address = SocketAddr;
}

/// A game that ggrs may wind back and play again.
pub struct Timeline<R> {
    pub game: R,
    pub tick: i32,
    /// The farthest that it has been played.
    newest: i32,
    pub rollbacks: u32,
}

impl<R: Rules> Timeline<R> {
    pub fn new(level: &Level) -> Self {
        Self { game: R::start(level), tick: 0, newest: 0, rollbacks: 0 }
    }

    /// Does as ggrs asks. `show` sees each tick only the first time that it is played, so that a
    /// rollback repeats no splash or sound.
    pub fn serve(
        &mut self,
        requests: Vec<GgrsRequest<Netplay<R>>>,
        mut show: impl FnMut(&R, &[Event]),
    ) {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.game.clone()), Some(self.game.stable_hash().into()));
                }
                GgrsRequest::LoadGameState { cell, frame } => {
                    self.game = cell.load().expect("ggrs loads only what it has saved");
                    (self.tick, self.rollbacks) = (frame, self.rollbacks + 1);
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let controls: Vec<_> =
                        inputs.iter().map(|&(bits, _)| Controls::from_bits(bits)).collect();
                    let mut events = Vec::new();
                    self.game.step(&controls, &mut events);
                    self.tick += 1;
                    if self.tick > self.newest {
                        self.newest = self.tick;
                        show(&self.game, &events);
                    }
                }
            }
        }
    }
}
