//! `overlap`: two pictures tested pixel by pixel.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::commands::{Verdict, point};
use super::output::{Force, Out, check_picture_size, counted, has_extension, write_png};
use crate::cli::Failure;
use crate::geom::{Point, Rect};
use crate::level::{Disk, Error, Pixels, Source};
use crate::mask::{Mask, PixelOptions, Placed};

const EXAMPLES: &str = "\
Examples:
  pixelpond overlap hero.png spikes.png --at 6,-3
  pixelpond overlap hero.png spikes.png --at 6,-3 -o both.png --scale 8";

const NEITHER: [u8; 4] = [0x19, 0x1b, 0x36, 0xff];
const ONLY_A: [u8; 4] = [0x54, 0xa5, 0xd6, 0xff];
const ONLY_B: [u8; 4] = [0xff, 0xcb, 0x47, 0xff];
const SHARED: [u8; 4] = [0xff, 0x33, 0x58, 0xff];

/// Tests two pictures pixel by pixel
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A PNG, JPEG, GIF, BMP or Aseprite file
    #[arg(value_name = "A.png")]
    a: PathBuf,
    /// The other picture
    #[arg(value_name = "B.png")]
    b: PathBuf,
    /// Where B's top left is, from A's
    #[arg(long, value_name = "DX,DY", value_parser = point, allow_hyphen_values = true)]
    at: Point,
    /// A pixel is solid where its alpha is above this
    #[arg(long, value_name = "N", default_value_t = Mask::DEFAULT_THRESHOLD)]
    alpha: u8,
    /// Draw A in blue, B in yellow, and the pixels that they share in red
    #[arg(short, long, value_name = "OUT.png")]
    output: Option<PathBuf>,
    /// Draw each pixel this many wide and high
    #[arg(long, value_name = "N", default_value_t = 1, requires = "output")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    scale: u16,
    #[command(flatten)]
    force: Force,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, out: &mut Out) -> Result<Verdict, Failure> {
        let (a, b) = (self.mask_of(&self.a)?, self.mask_of(&self.b)?);
        let (a, b) = (a.at(0, 0), b.at_point(self.at));
        if let Some(path) = &self.output {
            self.draw(path, a, b)?;
        }
        let (area, first) = (a.overlap_area(b), a.first_point(b));
        match first {
            _ if self.json => out.json(&[
                ("overlap", json!(a.overlaps(b))),
                ("area", json!(area)),
                ("point", json!(first.map(|point| [point.x, point.y]))),
            ]),
            Some(Point { x, y }) => {
                out.line(format_args!("overlap: {}, the first at {x},{y}", counted(area, "pixel")));
            }
            None => out.line("no overlap"),
        }
        Ok(Verdict::Done)
    }

    fn mask_of(&self, path: &Path) -> Result<Mask, Error> {
        let unreadable = |error| Error::new(path, format!("it cannot be read: {error}"));
        let pixels = Pixels::decode(path, &Disk.read(path).map_err(unreadable)?)?;
        let options = PixelOptions { threshold: self.alpha, ..PixelOptions::default() };
        Mask::from_pixels(pixels.width, pixels.height, &pixels.rgba, options)
            .map_err(|error| Error::new(path, error.to_string()))
    }

    fn draw(&self, path: &Path, a: Placed<'_>, b: Placed<'_>) -> Result<(), Error> {
        if !has_extension(path, "png") {
            return Err(Error::new(path, "the picture is a PNG").with_fix("end its name in .png"));
        }
        self.force.guard().reading([&self.a, &self.b]).allow(path)?;
        let far = |start: i32, length: i32| start.saturating_add(length);
        let (first, second) = (a.rect(), b.rect());
        let (left, top) = (second.x.min(0), second.y.min(0));
        let width = far(second.x, second.w).max(first.w).saturating_sub(left);
        let height = far(second.y, second.h).max(first.h).saturating_sub(top);
        let area = Rect::new(left, top, width, height);
        check_picture_size(path, area.size(), self.scale)
            .map_err(|error| error.with_fix("bring the pictures closer, or lower --scale"))?;
        let points = (top..area.bottom()).flat_map(|y| (left..area.right()).map(move |x| (x, y)));
        let colors = points.flat_map(|point| match (a.contains(point), b.contains(point)) {
            (true, true) => SHARED,
            (true, false) => ONLY_A,
            (false, true) => ONLY_B,
            (false, false) => NEITHER,
        });
        write_png(path, area.size(), &colors.collect::<Vec<_>>(), self.scale)
    }
}
