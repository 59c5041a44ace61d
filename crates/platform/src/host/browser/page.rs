//! The whole boundary with the page's script: what the wasm imports and exports.
//!
//! A slice crosses as its address and length. The script reads it during the call and keeps
//! nothing, so the only unsafe imports are those that write to our memory.
#![allow(unsafe_code)]

use pixelpond_geom::{Rect, Size};

use crate::plane::Placed;

#[link(wasm_import_module = "pixelpond")]
unsafe extern "C" {
    pub safe fn now() -> f64;
    safe fn write_log(text: *const u8, length: usize);
    safe fn show_error(text: *const u8, length: usize);

    // A function that answers with bytes returns their number, or one of the `ABSENT` and
    // `REFUSED` statuses. `take_answer` then copies them.
    fn take_answer(into: *mut u8, length: usize);
    safe fn read_bundle() -> i32;
    safe fn read_parameter(name: *const u8, length: usize) -> i32;
    safe fn storage_get(key: *const u8, length: usize) -> i32;
    safe fn storage_set(key: *const u8, key_length: usize, value: *const u8, length: usize) -> i32;
    safe fn storage_remove(key: *const u8, length: usize) -> i32;
    safe fn write_file(name: *const u8, name_length: usize, bytes: *const u8, length: usize);
    pub safe fn ask_for_file();
    safe fn read_chosen_file() -> i32;

    safe fn start(control_names: *const u8, length: usize) -> i32;
    fn take_event(into: *mut [f32; 7]) -> i32;
    pub safe fn canvas_width() -> i32;
    pub safe fn canvas_height() -> i32;
    fn describe_device(into: *mut [i32; 8]);
    pub safe fn clear_picture();
    safe fn draw_plane(index: usize, pixels: *const u8, numbers: &[i32; 10]);
    pub safe fn is_fullscreen() -> i32;
    pub safe fn set_fullscreen(fullscreen: i32);
    pub safe fn set_cursor_visible(visible: i32);
    safe fn write_title(text: *const u8, length: usize);
    safe fn write_icon(pixels: *const u8, width: i32, height: i32);
    pub safe fn capture(tab: i32, wheel: i32);
    pub safe fn show_touch_buttons();
    safe fn push_touch_button(label: *const u8, length: usize, control: usize);

    pub safe fn speaker_open() -> i32;
    pub safe fn speaker_close(speaker: i32);
    pub safe fn speaker_volume(speaker: i32, volume: f32);
    pub safe fn speaker_pause(speaker: i32, paused: i32);
    pub safe fn speaker_play(speaker: i32, sound: u32, left: f32, right: f32, speed: f32);
    pub safe fn speaker_music(speaker: i32, sound: u32, volume: f32);
    pub safe fn sound_load(samples: *const i16, frames: usize, channels: u32, rate: u32) -> u32;
    pub safe fn sound_free(sound: u32);
}

const ABSENT: i32 = -1;
const REFUSED: i32 = -2;

// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn pixelpond_init() {
    super::show_panics();
}

// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn pixelpond_frame(millis: f64) -> i32 {
    super::run_frame(super::from_millis(millis)).into()
}

fn answer(status: i32) -> Option<Vec<u8>> {
    let mut bytes = vec![0; usize::try_from(status).ok()?];
    // SAFETY: the script writes no more than the length that it is given.
    unsafe { take_answer(bytes.as_mut_ptr(), bytes.len()) };
    Some(bytes)
}

pub(super) fn next_event() -> Option<[f32; 7]> {
    let mut event = [0.0; 7];
    // SAFETY: the script writes no more than seven numbers.
    (unsafe { take_event(&mut event) } != 0).then_some(event)
}

pub(crate) fn log(text: &str) {
    write_log(text.as_ptr(), text.len());
}

pub(crate) fn fail(text: &str) {
    show_error(text.as_ptr(), text.len());
}

pub(crate) fn bundle() -> Option<Vec<u8>> {
    answer(read_bundle())
}

pub(crate) fn parameter(name: &str) -> Option<String> {
    String::from_utf8(answer(read_parameter(name.as_ptr(), name.len()))?).ok()
}

/// The browser has no storage, forbids it, or has no room left.
pub(super) struct Refused;

pub(super) fn get_item(key: &str) -> Result<Option<Vec<u8>>, Refused> {
    match storage_get(key.as_ptr(), key.len()) {
        REFUSED => Err(Refused),
        ABSENT => Ok(None),
        length => Ok(answer(length)),
    }
}

/// Stores a value, or removes it for `None`.
pub(super) fn set_item(key: &str, value: Option<&[u8]>) -> Result<(), Refused> {
    let status = match value {
        Some(value) => storage_set(key.as_ptr(), key.len(), value.as_ptr(), value.len()),
        None => storage_remove(key.as_ptr(), key.len()),
    };
    if status == REFUSED { Err(Refused) } else { Ok(()) }
}

/// Starts frames and events, unless they have been started before.
pub(super) fn open(control_names: &str) -> bool {
    start(control_names.as_ptr(), control_names.len()) != 0
}

/// Draws straight, not premultiplied, RGBA bytes.
pub(super) fn draw(index: usize, pixels: &[u8], &Placed { size, whole, visible, .. }: &Placed<'_>) {
    let (Rect { x, y, w, h }, shown) = (whole, visible);
    draw_plane(
        index,
        pixels.as_ptr(),
        &[size.w, size.h, x, y, w, h, shown.x, shown.y, shown.w, shown.h],
    );
}

/// The numbers of `describeDevice` in `host.js`.
pub(super) fn device() -> [i32; 8] {
    let mut numbers = [0; 8];
    // SAFETY: the script writes no more than eight numbers.
    unsafe { describe_device(&mut numbers) };
    numbers
}

pub(super) fn set_icon(pixels: &[u8], size: Size) {
    write_icon(pixels.as_ptr(), size.w, size.h);
}

pub(crate) fn offer_file(name: &str, bytes: &[u8]) {
    write_file(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len());
}

pub(crate) fn chosen_file() -> Option<Vec<u8>> {
    answer(read_chosen_file())
}

pub(super) fn set_title(text: &str) {
    write_title(text.as_ptr(), text.len());
}

pub(super) fn add_touch_button(label: &str, control: usize) {
    push_touch_button(label.as_ptr(), label.len(), control);
}
