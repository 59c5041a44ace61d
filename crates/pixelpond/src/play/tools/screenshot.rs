//! Writes what the camera sees to a new PNG file in the current folder.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};

use crate::game::Rules;
use crate::level::Error;
use crate::play::run::Run;
use crate::render::Frame;

/// Gives the file's name.
pub fn save<R: Rules>(run: &mut Run<R>) -> Result<String, Error> {
    let mut frame = Frame::new(0, 0);
    run.stage.render(run.now.game.rules(), &mut frame);
    let mut number = 1_u64;
    loop {
        let name = format!("screenshot-{number:03}.png");
        match write_new(&name, &frame) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(Error::new(name, format!("it cannot be written: {error}"))),
            Ok(()) => return Ok(name),
        }
    }
}

fn write_new(name: &str, frame: &Frame) -> io::Result<()> {
    let mut file = File::create_new(name)?;
    let written = encode_png(frame).and_then(|bytes| file.write_all(&bytes));
    written.inspect_err(|_| drop(fs::remove_file(name)))
}

pub fn encode_png(frame: &Frame) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, frame.size().w as u32, frame.size().h as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&frame.to_rgba())?;
    writer.finish()?;
    Ok(bytes)
}
