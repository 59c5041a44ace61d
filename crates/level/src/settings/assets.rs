//! The files that `pixelpond.toml` names, and the sounds among them.

use super::Audio;
use super::field::Field;

use crate::error::Result;
use crate::files::Files;
use std::path::PathBuf;

pub(super) fn find(
    entry: &Field,
    file: Option<Field>,
    what: &str,
    files: &mut Files,
) -> Result<Option<(PathBuf, Vec<u8>)>> {
    let file = file.ok_or_else(|| entry.error("`file` is missing"))?;
    files.find_asset(entry.path, file.string()?, what, &|cause| file.error(cause))
}

pub(super) fn audio(entry: &Field, files: &mut Files) -> Result<Option<Audio>> {
    let [file, volume] = entry.spelled_out(["file", "volume"])?;
    let volume = volume.map_or(Ok(1.0), |volume| volume.number(0.0, 4.0))? as f32;
    Ok(find(entry, file, "sound", files)?.map(|(path, bytes)| Audio {
        path,
        bytes: bytes.into(),
        volume,
    }))
}
