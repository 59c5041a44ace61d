//! Sound on Windows and macOS, through cpal.

use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample};

use super::speaker::Feed;

/// Plays until the game no longer wants sound, or the device fails.
pub(super) fn play(feed: &Feed) -> Result<(), String> {
    let device = cpal::default_host().default_output_device().ok_or("there is no sound device")?;
    let config = device.default_output_config().map_err(|error| error.to_string())?;
    let build = match config.sample_format() {
        SampleFormat::I16 => stream::<i16>,
        SampleFormat::I32 => stream::<i32>,
        _ => stream::<f32>,
    };
    let (report, failures) = mpsc::channel();
    let stream = build(&device, config.into(), feed.clone(), report).map_err(|e| e.to_string())?;
    stream.play().map_err(|error| error.to_string())?;
    while feed.is_wanted() {
        std::thread::sleep(Duration::from_millis(100));
        if let Ok(failure) = failures.try_recv() {
            return Err(failure);
        }
    }
    Ok(())
}

fn stream<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    feed: Feed,
    report: Sender<String>,
) -> Result<cpal::Stream, cpal::Error> {
    let (channels, rate) = (usize::from(config.channels).max(1), config.sample_rate);
    let mut mixed = Vec::new();
    let fill = move |out: &mut [T], _: &cpal::OutputCallbackInfo| {
        mixed.resize(out.len() / channels, [0.0; 2]);
        feed.fill(&mut mixed, rate);
        out.fill(T::EQUILIBRIUM);
        for (frame, &[left, right]) in out.chunks_mut(channels).zip(&mixed) {
            match frame {
                [first, second, ..] => [*first, *second] = [left, right].map(T::from_sample),
                mono => mono.fill(T::from_sample((left + right) / 2.0)),
            }
        }
    };
    let on_error = move |error: cpal::Error| {
        let harmless = [ErrorKind::DeviceChanged, ErrorKind::Xrun, ErrorKind::RealtimeDenied];
        if !harmless.contains(&error.kind()) {
            // Nobody is listening once the stream is being closed.
            let _ = report.send(error.to_string());
        }
    };
    device.build_output_stream(config, fill, on_error, None)
}
