//! Looks at a window of a private X display, and does to it what a window manager would.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, ImageFormat};
use x11rb::rust_connection::RustConnection;

use crate::Xvfb;

/// One window of an [`Xvfb`].
#[derive(Debug)]
pub struct X11Window {
    x11: RustConnection,
    id: u32,
}

/// What a window shows.
#[derive(Debug)]
pub struct Screenshot {
    /// The length of a row.
    pub width: usize,
    /// Row after row, as `0xRRGGBB`.
    pub pixels: Vec<u32>,
}

impl X11Window {
    /// The window that xdotool knows by `id`.
    pub fn new(xvfb: &Xvfb, id: u32) -> Self {
        Self { x11: x11rb::connect(Some(xvfb.display())).expect("Xvfb is running").0, id }
    }

    /// Its number, for xdotool.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// The number of the window that is the whole display.
    pub fn root(&self) -> u32 {
        self.x11.setup().roots[0].root
    }

    /// Its pixels. That fails if it shrinks meanwhile.
    pub fn screenshot(&self) -> Result<Screenshot, String> {
        let take = || -> Result<_, x11rb::errors::ReplyError> {
            let size = self.x11.get_geometry(self.id)?.reply()?;
            let (width, height) = (size.width, size.height);
            let image = self.x11.get_image(ImageFormat::Z_PIXMAP, self.id, 0, 0, width, height, !0);
            let bytes = image?.reply()?.data;
            let pixels =
                bytes.as_chunks().0.iter().map(|&bgrx| u32::from_le_bytes(bgrx) & 0xff_ffff);
            Ok(Screenshot { width: width.into(), pixels: pixels.collect() })
        };
        take().map_err(|error| error.to_string())
    }

    /// Does what a window manager does for its close button.
    pub fn ask_to_close(&self) {
        let ask = || -> Result<_, x11rb::errors::ReplyError> {
            let delete = self.x11.intern_atom(false, b"WM_DELETE_WINDOW")?.reply()?.atom;
            let protocols = self.x11.intern_atom(false, b"WM_PROTOCOLS")?.reply()?.atom;
            let event = ClientMessageEvent::new(32, self.id, protocols, [delete, 0, 0, 0, 0]);
            self.x11.send_event(false, self.id, EventMask::NO_EVENT, event)?.check()
        };
        ask().expect("the window is there");
    }
}

impl Screenshot {
    /// Whether it is exactly these rows of `columns` RGBA pixels, enlarged by a whole number.
    pub fn shows(&self, rgba: &[u8], columns: usize) -> bool {
        let (scale, small) = (self.width / columns, rgba.as_chunks::<4>().0);
        let under = |at: usize| small[at / self.width / scale * columns + at % self.width / scale];
        self.pixels.len() == small.len() * scale * scale
            && (0..)
                .zip(&self.pixels)
                .all(|(at, &pixel)| pixel == u32::from_be_bytes(under(at)) >> 8)
    }

    /// How many pixels have this colour.
    pub fn count(&self, [red, green, blue]: [u8; 3]) -> usize {
        let color = u32::from_be_bytes([0, red, green, blue]);
        self.pixels.iter().filter(|&&pixel| pixel == color).count()
    }
}
