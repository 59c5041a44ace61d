//! The window as a game sees it, the same on a desktop and in a browser.

use std::time::Duration;

use pixelpond_geom::{Point, Size};

use super::system;
use crate::input::Devices;
use crate::plane::{Layout, straighten};
use crate::{Control, Device, Input, Keycaps, PadButton, Plane, Scaling};

/// How a window opens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WindowSettings {
    /// The text of the title bar or the browser's tab.
    pub title: String,
    /// The game's resolution at the start. Each frame can show another.
    pub size: Size,
    /// Window pixels per game pixel at the start. `None` takes what suits the display.
    pub scale: Option<i32>,
    /// Whether to start in full screen. Browsers allow that only after a key or a click.
    pub fullscreen: bool,
    /// The buttons of a touch screen, beside its directional pad; the main one first.
    pub touch_buttons: Vec<TouchButton>,
}

impl Default for WindowSettings {
    fn default() -> Self {
        Self {
            title: "pixelpond".to_owned(),
            size: Size::new(320, 180),
            scale: None,
            fullscreen: false,
            touch_buttons: vec![
                TouchButton::new("A", PadButton::South),
                TouchButton::new("II", PadButton::Start),
            ],
        }
    }
}

/// A button that a browser draws beside the game on a touch screen.
///
/// The directional pad beside it holds [`PadButton::Left`], `Right`, `Up` and `Down`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TouchButton {
    /// A letter or a short word.
    pub label: String,
    /// What a finger on it holds. A button for [`PadButton::Start`] or [`PadButton::Select`]
    /// sits in a corner, away from the thumbs.
    pub control: Control,
}

impl TouchButton {
    /// A button that holds `control`.
    pub fn new(label: impl Into<String>, control: impl Into<Control>) -> Self {
        Self { label: label.into(), control: control.into() }
    }
}

/// What puts frames on the screen. `PIXELPOND_BACKEND=wgpu` or `softbuffer` forces one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// The GPU, in step with the display.
    Wgpu,
    /// The CPU, paced by a timer. It is used where there is no GPU.
    Softbuffer,
    /// A browser's canvas.
    Canvas,
}

/// Why a window could not open or go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// There is nothing to open a window on, as on a server or over SSH.
    #[error("there is no display: {0}")]
    NoDisplay(String),
    /// `PIXELPOND_BACKEND` has this value, which names no back end.
    #[error("PIXELPOND_BACKEND is {0:?}. Fix: set it to wgpu or softbuffer, or unset it.")]
    UnknownBackend(String),
    /// The system refused the window, or drawing in it.
    #[error("the window failed: {0}")]
    Failed(String),
}

/// Opens a window, and calls `frame` once for each frame of the display until it closes.
///
/// Call it once, from the main thread. On a desktop it returns when the window has closed and
/// `frame` has been dropped. In a browser it returns at once and the page goes on calling
/// `frame`, so do last things when [`Window::is_closing`] is true, and not after this call.
///
/// # Errors
/// [`WindowError::NoDisplay`] where no window can open, before `frame` is ever called.
pub fn run(
    settings: WindowSettings,
    frame: impl FnMut(&mut Window) + 'static,
) -> Result<(), WindowError> {
    system::run(settings, Box::new(frame))
}

/// The game's side of [`run`].
pub(crate) type FrameFn = Box<dyn FnMut(&mut Window)>;

/// A desktop window or a browser's canvas, lent to the game for one frame by [`run`].
pub struct Window {
    pub(crate) screen: system::Screen,
    pub(crate) devices: Devices,
    /// The window pixel under the mouse.
    pub(crate) pointer: Option<Point>,
    pub(crate) keycaps: Keycaps,
    device: Device,
    scaling: Scaling,
    tap: Option<Point>,
    swipe: Point,
    view: Size,
    input: Input,
    elapsed: Duration,
    last_frame: Option<Duration>,
    lost_focus: bool,
    closing: bool,
}

impl Window {
    pub(crate) fn new(screen: system::Screen, view: Size) -> Self {
        Self {
            device: screen.device(),
            keycaps: Keycaps::default(),
            scaling: Scaling::default(),
            tap: None,
            swipe: Point::default(),
            screen,
            devices: Devices::default(),
            pointer: None,
            view,
            input: Input::default(),
            elapsed: Duration::ZERO,
            last_frame: None,
            lost_focus: false,
            closing: false,
        }
    }

    /// Gives the game its frame for the moment `now`.
    pub(crate) fn run_frame(&mut self, now: Duration, frame: &mut FrameFn) {
        self.elapsed = now.saturating_sub(self.last_frame.replace(now).unwrap_or(now));
        self.device = self.screen.device();
        self.devices.pass(self.elapsed);
        (self.tap, self.swipe) = self.devices.take_gestures();
        self.devices.set_mouse(self.pointer.and_then(|at| self.layout().game_pixel(at)));
        self.input = self.devices.take_frame();
        self.lost_focus = self.devices.take_lost_focus();
        frame(self);
    }

    fn layout(&self) -> Layout {
        Layout::on(&self.device, self.view, self.screen.size(), self.scaling)
    }

    /// The real time since the last frame, for [`Clock::advance`](crate::Clock::advance).
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The input of this frame: for menus, tools and all else that is not the simulation.
    pub fn input(&self) -> Input {
        self.input
    }

    /// The input since the last call. Call it once for each tick.
    ///
    /// A tap during frames that have no tick waits for the next tick, and a press shows in only
    /// the first of several ticks in a frame.
    pub fn tick_input(&mut self) -> Input {
        self.devices.take_tick()
    }

    /// Drops the taps that wait for [`tick_input`](Self::tick_input). Call it while paused.
    pub fn forget_taps(&mut self) {
        self.devices.forget_taps();
    }

    /// The window pixel on which a finger, any of them, has gone down and come up without moving.
    pub fn tap(&self) -> Option<Point> {
        self.tap
    }

    /// How many window pixels fingers have been dragged since the last frame, but on the touch controls.
    pub fn swipe(&self) -> Point {
        self.swipe
    }

    /// What is printed on the player's keys.
    pub fn keycaps(&self) -> Keycaps {
        self.keycaps
    }

    /// The screen, and how it is being used.
    pub fn device(&self) -> Device {
        self.device
    }

    /// In a browser, keeps Tab and the wheel from the page around the game. At first the page gets them
    /// as well as the game, so that a visitor can move past it.
    pub fn capture(&mut self, tab: bool, wheel: bool) {
        self.screen.capture(tab, wheel);
    }

    /// Chooses how the view is enlarged. At first it is by a whole number.
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.scaling = scaling;
    }

    /// Shows `planes`, the first at the back, in a view of `view` game pixels.
    ///
    /// The view is [enlarged](Scaling) and centred on black, and the planes are clipped to it. Call
    /// this once a frame.
    pub fn show(&mut self, view: Size, planes: &[Plane<'_>]) {
        self.view = view;
        self.screen.show(self.layout(), planes);
    }

    /// The window's size in the display's real pixels.
    pub fn size(&self) -> Size {
        self.screen.size()
    }

    /// Window pixels per game pixel for the view last shown, at least 1.
    pub fn scale(&self) -> i32 {
        self.layout().scale()
    }

    /// The size of the view last shown, in window pixels: what a [zoomed](Plane::zoomed) plane
    /// can cover.
    pub fn picture_size(&self) -> Size {
        self.layout().picture.size()
    }

    /// Whether keys go to this window. Without focus, nothing is held.
    pub fn is_focused(&self) -> bool {
        self.devices.focused()
    }

    /// Whether the player has left for another window or tab since the last frame: time to pause.
    pub fn lost_focus(&self) -> bool {
        self.lost_focus
    }

    /// Whether this is the last frame, because the player or the game has closed the window.
    pub fn is_closing(&self) -> bool {
        self.closing
    }

    /// Closes the window after this frame. In a browser, frames stop and the page stays.
    pub fn close(&mut self) {
        self.closing = true;
    }

    /// Whether the window fills the display.
    pub fn is_fullscreen(&self) -> bool {
        self.screen.is_fullscreen()
    }

    /// Fills the display at its own resolution, or goes back to a window.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.screen.set_fullscreen(fullscreen);
    }

    /// Changes the text of the title bar or the browser's tab.
    pub fn set_title(&mut self, title: &str) {
        self.screen.set_title(title);
    }

    /// Gives the window or the browser's tab a picture. macOS shows that of the app instead.
    pub fn set_icon(&mut self, icon: Plane<'_>) {
        if !icon.size.is_empty() {
            self.screen.set_icon(straighten(icon.pixels, &mut Vec::new()), icon.size);
        }
    }

    /// Shows or hides the mouse cursor over the window.
    pub fn set_cursor_visible(&mut self, visible: bool) {
        self.screen.set_cursor_visible(visible);
    }

    /// Replaces the buttons of a touch screen. It does nothing on a desktop.
    pub fn set_touch_buttons(&mut self, buttons: &[TouchButton]) {
        self.screen.set_touch_buttons(buttons);
    }

    /// What puts frames on the screen.
    pub fn backend(&self) -> Backend {
        self.screen.backend()
    }
}

impl std::fmt::Debug for Window {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Window")
            .field("view", &self.view)
            .field("closing", &self.closing)
            .finish_non_exhaustive()
    }
}
