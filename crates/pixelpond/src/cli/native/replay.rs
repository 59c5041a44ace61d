//! `replay`: inputs played with no display.

use std::path::PathBuf;

use serde_json::json;

use super::commands::Verdict;
use super::output::{Out, counted, note, warn};
use super::target::{Purpose, Target};
use crate::cli::{Assets, Failure};
use crate::game::{ActorStatus, Event, Recording, Replay, Rules, Stage};
use crate::geom::Rect;
use crate::level::Error;

const EXAMPLES: &str = "\
Inputs are one line for each stretch: a number of ticks, then the buttons held.
  60 none
  30 right
  12 right+jump

Examples:
  pixelpond replay cave.tmx run.inputs
  pixelpond replay cave.tmx run.inputs --json | tail -n 1";

/// Runs inputs with no display, and prints the outcome
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// A file that was typed, or recorded by `play` or `check`
    inputs: PathBuf,
    /// Print a line of JSON after each tick
    #[arg(long)]
    json: bool,
    /// With --json, list every actor in each line
    #[arg(long, requires = "json")]
    actors: bool,
}

impl Arguments {
    pub fn run<R: Rules>(self, assets: &Assets, out: &mut Out) -> Result<Verdict, Failure> {
        let inputs = Recording::load(&self.inputs, &R::buttons())?;
        if inputs.ticks() == 0 {
            warn(Error::new(&self.inputs, "it holds no ticks"));
        }
        let level = self.target.or_level(inputs.level_name()).load(assets, Purpose::Play)?;
        let replay = if self.json {
            let tuned = inputs.tuned(&level)?;
            let mut stage = Stage::new(&tuned);
            stage.snap(&R::start(&tuned), 0);
            inputs.replay(&level, |game: &R, events| {
                stage.tick(game, events);
                print_tick(game, &stage, events, self.actors, out);
            })?
        } else {
            let mut deaths = 0;
            let replay = inputs.replay(&level, |_: &R, events| {
                deaths += events.iter().filter(|event| event.name == Event::DIE).count();
            })?;
            print_outcome(&replay, inputs.ticks(), deaths, out);
            replay
        };
        replay.game.rule_warnings().iter().map(Error::to_warning).for_each(warn);
        Ok(self.judge(&replay))
    }

    fn judge<R>(&self, replay: &Replay<R>) -> Verdict {
        let about = |cause| Error::new(&self.inputs, cause);
        if replay.tuning_changed {
            warn(about("the level now has another tuning, and the recorded one was used"));
        }
        let cause = match (replay.ends_as_recorded, replay.level_changed) {
            (Some(false), true) => "it no longer ends as recorded: the level has changed since",
            (Some(false), false) if replay.rules_changed => {
                "it no longer ends as recorded: the hero's or the actors' settings or art have changed since"
            }
            (Some(false), false) => {
                "it no longer ends as recorded: the level is the same, so the inputs or the rules have changed"
            }
            (_, level_changed) => {
                if level_changed {
                    warn(about("the level has changed since it was recorded"));
                } else if replay.rules_changed {
                    warn(about(
                        "the hero's or the actors' settings or art have changed since it was recorded",
                    ));
                }
                return Verdict::Done;
            }
        };
        note(about(cause).with_fix("if that is meant, record it again"));
        Verdict::Negative
    }
}

fn print_tick(
    game: &impl Rules,
    stage: &Stage,
    events: &[Event],
    lists_actors: bool,
    out: &mut Out,
) {
    let (status, camera) = (game.status(), stage.view().position);
    let mut fields = vec![
        ("tick", json!(stage.now())),
        ("x", json!(status.body.x)),
        ("y", json!(status.body.y)),
        ("w", json!(status.body.w)),
        ("h", json!(status.body.h)),
        ("grounded", json!(status.grounded)),
        ("state", json!(status.state)),
        ("camera", json!([camera.x, camera.y])),
        ("hash", json!(format!("{:016x}", game.stable_hash()))),
        ("events", events.iter().map(|event| event.name).collect()),
    ];
    fields.extend(status.health.map(|health| ("health", json!(health))));
    if lists_actors {
        let mut actors = Vec::new();
        game.list_actors(&mut |ActorStatus {
                                   id,
                                   class,
                                   body: Rect { x, y, w, h },
                                   health,
                                   ..
                               }| {
            actors.push(
                json!({"id": id, "class": class, "x": x, "y": y, "w": w, "h": h, "health": health}),
            );
        });
        fields.push(("actors", actors.into()));
    }
    out.json(&fields);
}

fn print_outcome<R: Rules>(replay: &Replay<R>, ticks: u64, deaths: usize, out: &mut Out) {
    let status = replay.game.status();
    out.line(format_args!(
        "{} at {},{} after {} ({:.2} s) and {}; hash {:016x}{}",
        status.state,
        status.body.x,
        status.body.y,
        counted(ticks, "tick"),
        ticks as f64 / 60.0,
        counted(deaths, "death"),
        replay.game.stable_hash(),
        if replay.ends_as_recorded == Some(true) { ", as recorded" } else { "" },
    ));
}
