//! A game's `main` in a web page, where the page's address stands in for the command line.

use std::process::ExitCode;

use super::{Assets, Failure, PROJECT_FILE};
use crate::game::{Recording, Rules};
use crate::geom::StableHash;
use crate::mask::VectorPath;
use crate::platform::{log, web};
use crate::play::{Catalog, PlayOptions, play_from};

pub fn main<R: Rules>(assets: Assets) -> ExitCode {
    match start::<R>(assets) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            web::show_error(&failure.to_string());
            ExitCode::from(2)
        }
    }
}

fn start<R: Rules>(assets: Assets) -> Result<(), Failure> {
    assets.verify()?;
    let level = web::parameter("level");
    if let Some(inputs) = web::parameter("replay") {
        replay::<R>(&assets, level.as_deref(), inputs)?;
    }
    Ok(play_from::<R>(assets, PROJECT_FILE, &PlayOptions { level, ..PlayOptions::default() })?)
}

/// Logs how a run ends here, to set beside what `replay` prints on a desktop.
fn replay<R: Rules>(assets: &Assets, level: Option<&str>, inputs: String) -> Result<(), Failure> {
    let inputs = Recording::parse("?replay", inputs, &R::buttons())?;
    let catalog = Catalog::open(assets, PROJECT_FILE.as_ref(), false)?;
    let entry = catalog.start(assets, PROJECT_FILE.as_ref(), level.or(inputs.level_name()))?;
    let level = catalog.load(assets, &entry)?;
    let mut levels = Catalog::driver(assets, PROJECT_FILE.as_ref(), &level, &inputs);
    let game = inputs.replay_game::<R>(&level, &mut levels, |_, _, _| {})?.game;
    log(&format!(
        "replay: {} after {} ticks; hash {:016x}; vector path {}",
        game.status().state,
        inputs.ticks(),
        game.stable_hash(),
        VectorPath::current().name(),
    ));
    Ok(())
}
