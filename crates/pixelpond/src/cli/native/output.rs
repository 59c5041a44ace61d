//! Where results go: standard output, standard error, and files that appear whole or not at all.

use std::fmt::{self, Display};
use std::fs;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};
use std::path::Path;

use serde_json::Value;

use super::quote::safe_json;
use crate::geom::{Rect, Size};
use crate::level::{Error, printable};
use crate::overwrite::Guard;
use crate::platform::draft::{self, Draft};
use crate::render::MAX_SIDE;

/// The content of a file that is yet to be written.
type Bytes = io::Cursor<Vec<u8>>;

/// Standard output. A reader that has gone, as `head` does, changes nothing else that happens.
pub struct Out {
    stream: BufWriter<StdoutLock<'static>>,
    written: io::Result<()>,
}

impl Out {
    pub fn new() -> Self {
        Self { stream: BufWriter::new(io::stdout().lock()), written: Ok(()) }
    }

    pub fn line(&mut self, line: impl Display) {
        if self.written.is_ok() {
            self.written = writeln!(self.stream, "{line}");
        }
    }

    /// One line of JSON, with the fields in this order.
    pub fn json(&mut self, fields: &[(&str, Value)]) {
        self.line(fmt::from_fn(|f| {
            for (index, (name, value)) in fields.iter().enumerate() {
                let (before, value) = (if index == 0 { '{' } else { ',' }, value.to_string());
                write!(f, "{before}\"{name}\":{}", safe_json(&value))?;
            }
            f.write_str("}")
        }));
    }

    /// Shows what has been printed, before something slow.
    pub fn flush(&mut self) {
        if self.written.is_ok() {
            self.written = self.stream.flush();
        }
    }

    pub fn finish(mut self) -> Result<(), Error> {
        self.flush();
        match self.written {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(unwritable("standard output".as_ref(), &error))
            }
            _ => Ok(()),
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn warn(line: impl Display) {
    note(format_args!("warning: {line}"));
}

/// A path that is safe to print.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// `3 ticks`, or `1 tick`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn rect_json(rect: Rect) -> Value {
    Value::from([rect.x, rect.y, rect.w, rect.h])
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    let failure = Error::new(path, format!("it cannot be written: {error}"));
    match error.kind() {
        ErrorKind::NotFound => failure.with_fix("make its folder first"),
        _ => failure,
    }
}

/// The `--force` of every command that writes a file.
#[derive(Clone, Copy, clap::Args)]
pub struct Force {
    /// Write the output even over a file that is protected, such as one that the project uses
    #[arg(long)]
    force: bool,
}

impl Force {
    pub fn guard(self) -> Guard {
        Guard::new(self.force)
    }
}

/// Has `write` fill a file that then takes the place of `path` itself, even if that is a link.
///
/// The slow part goes to memory, so that a command that is interrupted leaves no draft behind.
pub fn replace(path: &Path, write: impl FnOnce(&mut Bytes) -> io::Result<()>) -> io::Result<()> {
    // A place that cannot be written should be found out before that part.
    Draft::file(path)?;
    let mut bytes = Bytes::default();
    write(&mut bytes)?;
    draft::replace(path, bytes.get_ref())
}

/// Has `write` fill a file that then takes the place of `path`, or of the file that it links to.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut Bytes) -> io::Result<()>,
) -> Result<(), Error> {
    let file = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    replace(&file, write).map_err(|error| unwritable(path, &error))
}

/// Refuses a picture for `path` that is past the limit once each pixel is `scale` wide.
pub fn check_picture_size(path: &Path, size: Size, scale: u16) -> Result<(), Error> {
    let [width, height] = [size.w, size.h].map(|side| i64::from(side) * i64::from(scale));
    if width.max(height) <= i64::from(MAX_SIDE) {
        return Ok(());
    }
    let cause = format!("{width}x{height} pixels is past the limit of 16,384 a side");
    Err(Error::new(path, cause))
}

/// Writes rows of straight RGBA as a PNG file, each pixel `scale` wide and high.
pub fn write_png(path: &Path, size: Size, rgba: &[u8], scale: u16) -> Result<(), Error> {
    check_picture_size(path, size, scale)?;
    write_whole(path, |file| {
        let [width, height] = [size.w, size.h].map(|side| side as u32 * u32::from(scale));
        let mut encoder = png::Encoder::new(file, width, height);
        encoder.set_color(png::ColorType::Rgba);
        // Pixel art repeats exactly, and a filter only hides that from the compressor.
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        let rows = rgba.as_chunks::<4>().0.chunks(size.w as usize);
        enlarge(rows, scale, |row| stream.write_all(row.as_flattened()))?;
        stream.finish()?;
        Ok(writer.finish()?)
    })
}

/// Gives `take` each row `scale` times, with each pixel repeated as often.
pub fn enlarge<'a, T: Copy + 'a>(
    rows: impl Iterator<Item = &'a [T]>,
    scale: u16,
    mut take: impl FnMut(&[T]) -> io::Result<()>,
) -> io::Result<()> {
    let mut wide = Vec::new();
    for row in rows {
        let row = if scale == 1 {
            row
        } else {
            wide.clear();
            wide.extend(row.iter().flat_map(|&pixel| std::iter::repeat_n(pixel, scale.into())));
            &wide
        };
        (0..scale).try_for_each(|_| take(row))?;
    }
    Ok(())
}
