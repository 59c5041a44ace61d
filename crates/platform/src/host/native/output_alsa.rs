//! Sound on Linux. ALSA is loaded at run time, so building needs no package and a machine
//! without it still plays the game. PipeWire and PulseAudio both answer as its default device.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use libloading::Library;

use super::speaker::Feed;

const RATE: u32 = 48_000;
/// The frames mixed at a time: 5 ms.
const BLOCK: usize = 240;
const LATENCY_MICROS: c_uint = 40_000;

const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16_LE: c_int = 2;
const ACCESS_RW_INTERLEAVED: c_int = 3;

type Handle = *mut c_void;
type ErrorHandler =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, Handle);

/// The functions of `<alsa/pcm.h>` and `<alsa/error.h>` that we call.
struct Alsa {
    open: unsafe extern "C" fn(*mut Handle, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Handle, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Handle, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Handle, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Handle) -> c_int,
    describe: unsafe extern "C" fn(c_int) -> *const c_char,
    set_thread_handler: unsafe extern "C" fn(ErrorHandler) -> Handle,
    _library: Library,
}

static ALSA: LazyLock<Result<Alsa, String>> =
    LazyLock::new(|| Alsa::load().map_err(|error| error.to_string()));

impl Alsa {
    fn load() -> Result<Self, libloading::Error> {
        // SAFETY: libasound is made to be loaded so. Each field has the type that ALSA's headers
        // declare for its function, and the library is kept for as long as they are.
        unsafe {
            let library = Library::new("libasound.so.2")?;
            Ok(Self {
                open: *library.get(b"snd_pcm_open\0")?,
                set_params: *library.get(b"snd_pcm_set_params\0")?,
                write: *library.get(b"snd_pcm_writei\0")?,
                recover: *library.get(b"snd_pcm_recover\0")?,
                close: *library.get(b"snd_pcm_close\0")?,
                describe: *library.get(b"snd_strerror\0")?,
                set_thread_handler: *library.get(b"snd_lib_error_set_local\0")?,
                _library: library,
            })
        }
    }

    fn check(&self, status: c_int) -> Result<(), String> {
        if status >= 0 {
            return Ok(());
        }
        // SAFETY: `snd_strerror` returns a C string for any code, and it is copied at once.
        let cause = unsafe { CStr::from_ptr((self.describe)(status)) };
        Err(format!("ALSA: {}", cause.to_string_lossy()))
    }
}

/// Left to itself, ALSA prints a screenful on a machine with no sound card.
extern "C" fn ignore(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: Handle,
) {
}

/// An open device that takes 16-bit stereo.
struct Pcm {
    alsa: &'static Alsa,
    handle: Handle,
}

impl Pcm {
    fn open(name: &CStr) -> Result<Self, String> {
        let alsa = ALSA.as_ref().map_err(String::clone)?;
        let mut handle = std::ptr::null_mut();
        // SAFETY: the handler reads none of its arguments, and both pointers outlive the call.
        alsa.check(unsafe {
            (alsa.set_thread_handler)(ignore);
            (alsa.open)(&mut handle, name.as_ptr(), STREAM_PLAYBACK, 0)
        })?;
        let pcm = Self { alsa, handle };
        let (format, access) = (FORMAT_S16_LE, ACCESS_RW_INTERLEAVED);
        // SAFETY: the handle is open.
        alsa.check(unsafe {
            (alsa.set_params)(handle, format, access, 2, RATE, 1, LATENCY_MICROS)
        })?;
        Ok(pcm)
    }

    /// Waits until the device has taken every frame.
    fn write(&mut self, mut frames: &[[[u8; 2]; 2]]) -> Result<(), String> {
        while !frames.is_empty() {
            let (start, count) = (frames.as_ptr().cast(), frames.len() as c_ulong);
            // SAFETY: the handle is open, and `frames` is `count` frames in the format it was given.
            let written = unsafe { (self.alsa.write)(self.handle, start, count) };
            match usize::try_from(written) {
                Ok(written) => frames = frames.get(written..).unwrap_or_default(),
                Err(_) => {
                    // SAFETY: the handle is open.
                    let status = unsafe { (self.alsa.recover)(self.handle, written as c_int, 1) };
                    self.alsa.check(status)?;
                }
            }
        }
        Ok(())
    }
}

impl Drop for Pcm {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { (self.alsa.close)(self.handle) };
    }
}

/// Plays until the game no longer wants sound, or the device fails.
pub(super) fn play(feed: &Feed) -> Result<(), String> {
    let name = std::env::var("PIXELPOND_ALSA_DEVICE").ok().filter(|name| !name.is_empty());
    let name = name.and_then(|name| CString::new(name).ok());
    let mut pcm = Pcm::open(name.as_deref().unwrap_or(c"default"))?;
    let mut mixed = [[0.0; 2]; BLOCK];
    let mut pace = Pace(Instant::now());
    while feed.is_wanted() {
        feed.fill(&mut mixed, RATE);
        let to_bytes = |sample: f32| ((sample * 32768.0).round() as i16).to_le_bytes();
        pcm.write(&mixed.map(|frame| frame.map(to_bytes)))?;
        pace.wait();
    }
    Ok(())
}

/// Keeps a device that never blocks, such as ALSA's `null`, from taking a whole core.
struct Pace(Instant);

impl Pace {
    /// A little less than a block lasts, so that a real device is never held back.
    const STEP: Duration = Duration::from_micros(BLOCK as u64 * 980_000 / RATE as u64);
    /// The head start that filling a device's buffer may take.
    const LEAD: Duration = Duration::from_millis(200);

    fn wait(&mut self) {
        let now = Instant::now();
        self.0 = self.0.max(now) + Self::STEP;
        std::thread::sleep((self.0 - now).saturating_sub(Self::LEAD));
    }
}
