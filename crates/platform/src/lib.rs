//! A window or browser canvas, keys, gamepads, a clock, sound and saves, behind one API.
//!
//! The crate shows any RGBA bytes, so it needs no other part of pixelpond. Real time stops at
//! [`Clock`]: a game sees only whole ticks.
//!
//! ```no_run
//! use pixelpond_geom::Size;
//! use pixelpond_platform::{Clock, Key, Plane, WindowSettings, run};
//!
//! let size = Size::new(320, 180);
//! let (mut clock, mut red) = (Clock::per_second(60), 0_u8);
//! run(WindowSettings { size, ..WindowSettings::default() }, move |window| {
//!     for _ in 0..clock.advance(window.elapsed()) {
//!         if window.tick_input().held(Key::Space) {
//!             red = red.wrapping_add(4);
//!         }
//!     }
//!     window.show(size, &[Plane::new(&[red, 40, 80, 255].repeat(320 * 180), size)]);
//! })?;
//! # Ok::<(), pixelpond_platform::WindowError>(())
//! ```

mod audio;
mod clock;
mod device;
#[doc(hidden)]
pub mod draft;
mod host;
mod input;
mod plane;
mod saves;
mod sound;
pub mod web;

pub use audio::Audio;
pub use clock::Clock;
pub use device::Device;
pub use host::{Backend, TouchButton, Window, WindowError, WindowSettings, run};
pub use input::{
    Control, Input, Key, Keycaps, MAX_PADS, MouseButton, Pad, PadButton, UnknownControl,
};
pub use plane::{Plane, Scaling};
pub use saves::{Save, SaveError, Saves};
pub use sound::{Mixer, Playback, Sound, SoundError, Tone, Wave};

/// The time since some fixed moment, for measuring how long things take.
///
/// It stands in for [`std::time::Instant`], which panics in a browser.
pub fn now() -> std::time::Duration {
    host::now()
}

/// Writes a line to standard error, or to the browser's console.
pub fn log(message: &str) {
    host::log(message);
}
