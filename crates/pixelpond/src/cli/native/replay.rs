//! `replay`: inputs played with no display.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::commands::Verdict;
use super::output::{Out, counted, note, warn};
use super::target::{Purpose, Target};
use crate::cli::{Assets, Failure};
use crate::game::{ActorStatus, Event, Game, Recording, Replay, Rules, Stage};
use crate::geom::{Rect, StableHash};
use crate::level::{Error, Level, Var, printable};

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
        let level = self.target.for_inputs(&inputs).load(assets, Purpose::Play)?;
        let (first, mut levels) =
            (inputs.begin::<R>(&level)?, self.target.driver(assets, &level, &inputs)?);
        let mut stage = self.json.then(|| Stage::new(first.level()));
        stage.iter_mut().for_each(|stage| stage.snap(first.rules(), 0));
        let (mut deaths, mut was_leaving, mut warnings) = (0, false, Vec::new());
        let mut note_warnings = |rules: &R| {
            for warning in rules.rule_warnings().iter().map(Error::to_warning) {
                if !warnings.contains(&warning) {
                    warn(warnings.push_mut(warning));
                }
            }
        };
        let replay =
            inputs.replay_game(&level, &mut levels, |game: &Game<R>, events, has_entered| {
                deaths += events.iter().filter(|event| event.name == Event::DIE).count();
                if !std::mem::replace(&mut was_leaving, game.departure().is_some()) && was_leaving {
                    note_warnings(game.rules());
                }
                if let Some(stage) = &mut stage {
                    if has_entered {
                        stage.enter(game.level(), game.rules());
                    }
                    stage.tick(game.rules(), events);
                    print_tick(game, stage, events, self.actors, out);
                }
            })?;
        if !self.json {
            print_outcome(&replay, &level, inputs.ticks(), deaths, out);
        }
        note_warnings(replay.game.rules());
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
                "it no longer ends as recorded: the settings, art or scripts of the hero or the actors have changed since"
            }
            (Some(false), false) => {
                "it no longer ends as recorded: the level is the same, so the inputs or the rules have changed"
            }
            (_, level_changed) => {
                if level_changed {
                    warn(about("the level has changed since it was recorded"));
                } else if replay.rules_changed {
                    warn(about(
                        "the settings, art or scripts of the hero or the actors have changed since it was recorded",
                    ));
                }
                return Verdict::Done;
            }
        };
        note(about(cause).with_fix("if that is meant, record it again"));
        Verdict::Negative
    }
}

fn print_tick<R: Rules>(
    game: &Game<R>,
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
    let level = game.level();
    fields.push((
        "level",
        json!(level.room_at(status.body.center()).map_or(level.name(), |room| &room.name)),
    ));
    if level.settings().format() >= 2 {
        let (now, declared) = (game.snapshot(), level.settings().vars.iter());
        let var = |(name, first): &(String, Var)| {
            (name.clone(), var_json(now.get(&format!("vars.{name}")).unwrap_or(first)))
        };
        fields.push(("vars", Value::Object(declared.map(var).collect())));
    }
    if lists_actors {
        let mut actors = Vec::new();
        game.rules().list_actors(&mut |actor| {
            let (Rect { x, y, w, h }, ActorStatus { id, class, health, .. }) = (actor.body, actor);
            actors.push(
                json!({"id": id, "class": class, "x": x, "y": y, "w": w, "h": h, "health": health}),
            );
        });
        fields.push(("actors", actors.into()));
    }
    out.json(&fields);
}

fn var_json(value: &Var) -> Value {
    match value {
        Var::Flag(is) => json!(is),
        Var::Int(whole) => json!(whole),
        Var::Number(number) => json!(number.to_f64()),
        other => json!(other.to_string()),
    }
}

fn print_outcome<R: Rules>(
    replay: &Replay<Game<R>>,
    first: &Level,
    ticks: u64,
    deaths: usize,
    out: &mut Out,
) {
    let status = replay.game.status();
    let last = replay.game.level();
    let is_elsewhere = (last.path(), last.name()) != (first.path(), first.name());
    out.line(format_args!(
        "{} at {},{}{} after {} ({:.2} s) and {}; hash {:016x}{}",
        status.state,
        status.body.x,
        status.body.y,
        if is_elsewhere { format!(" in {}", printable(last.name())) } else { String::new() },
        counted(ticks, "tick"),
        ticks as f64 / 60.0,
        counted(deaths, "death"),
        replay.game.stable_hash(),
        if replay.ends_as_recorded == Some(true) { ", as recorded" } else { "" },
    ));
}
