//! A desktop window, with whichever back end can draw in it.

use std::sync::Arc;
use std::time::Duration;

use pixelpond_geom::{Fixed, Size};
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Icon, Window, WindowId};

use super::gpu::Gpu;
use super::software::Software;
use crate::plane::Layout;
use crate::{Backend, Device, Plane, Scaling, TouchButton, WindowError, WindowSettings};

enum Painter {
    Gpu(Box<Gpu>),
    Software(Software),
    Stopped,
}

pub(crate) struct Screen {
    painter: Painter,
    window: Arc<Window>,
    forced: Option<Backend>,
    size: Size,
    /// The time between the display's refreshes, once it has been asked for.
    refresh: Option<Duration>,
    /// Whether showing this frame has already waited for the display.
    synced: bool,
    error: Option<WindowError>,
}

fn failed(error: impl ToString) -> WindowError {
    WindowError::Failed(error.to_string())
}

impl Screen {
    pub fn open(
        event_loop: &ActiveEventLoop,
        settings: &WindowSettings,
        forced: Option<Backend>,
    ) -> Result<Self, WindowError> {
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let display = monitor.map(|monitor| monitor.size()).filter(|size| size.width > 0);
        let attributes = Window::default_attributes()
            .with_title(printable(&settings.title))
            .with_inner_size(opening_size(settings, display.map_or(Size::new(1600, 900), to_size)))
            .with_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)));
        let window = Arc::new(event_loop.create_window(attributes).map_err(failed)?);
        let mut screen = Self {
            painter: Painter::Stopped,
            size: to_size(window.inner_size()),
            window,
            forced,
            refresh: None,
            synced: false,
            error: None,
        };
        if forced == Some(Backend::Softbuffer) {
            screen.painter = Painter::Software(Software::new(&screen.window).map_err(failed)?);
            return Ok(screen);
        }
        match Gpu::new(&screen.window, forced.is_some()) {
            Ok(gpu) => screen.painter = Painter::Gpu(Box::new(gpu)),
            Err(cause) => screen.fall_back(&cause)?,
        }
        Ok(screen)
    }

    fn fall_back(&mut self, cause: &str) -> Result<(), WindowError> {
        // The GPU must let go of the window first.
        self.painter = Painter::Stopped;
        if self.forced == Some(Backend::Wgpu) {
            return Err(failed(format!("wgpu: {cause}. Fix: unset PIXELPOND_BACKEND.")));
        }
        let software = Software::new(&self.window)
            .map_err(|error| failed(format!("wgpu: {cause}; softbuffer: {error}")))?;
        self.painter = Painter::Software(software);
        Ok(())
    }

    pub fn show(&mut self, layout: Layout, planes: &[Plane<'_>]) {
        // A minimised window has no size.
        if self.size.w == 0 || self.size.h == 0 {
            return;
        }
        let shown = match &mut self.painter {
            Painter::Gpu(gpu) => match gpu.show(layout, planes) {
                Ok(synced) => {
                    self.synced = synced;
                    Ok(())
                }
                Err(cause) => self.fall_back(&cause),
            },
            Painter::Software(software) => software.show(layout, planes).map_err(failed),
            Painter::Stopped => Ok(()),
        };
        self.error = self.error.take().or(shown.err());
    }

    /// The least time from the start of this frame to that of the next.
    pub fn take_frame_interval(&mut self) -> Duration {
        let refresh = *self.refresh.get_or_insert_with(|| {
            let rate = self.window.current_monitor().and_then(|m| m.refresh_rate_millihertz());
            let plausible = rate.filter(|rate| (23_000..=1_000_000).contains(rate));
            Duration::from_secs(1000) / plausible.unwrap_or(60_000)
        });
        // With vsync the timer only guards against a driver that does not really wait.
        if std::mem::take(&mut self.synced) { refresh / 2 } else { refresh }
    }

    pub fn take_error(&mut self) -> Option<WindowError> {
        self.error.take()
    }

    /// For when the system has already taken the window away.
    pub fn stop_drawing(&mut self) {
        self.size = Size::new(0, 0);
        self.refresh = Some(Duration::ZERO);
    }

    pub fn resized(&mut self, size: PhysicalSize<u32>) {
        self.size = to_size(size);
        self.moved();
    }

    /// The window may now be on another display.
    pub fn moved(&mut self) {
        self.refresh = None;
    }

    pub fn id(&self) -> WindowId {
        self.window.id()
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn backend(&self) -> Backend {
        if matches!(self.painter, Painter::Gpu(_)) { Backend::Wgpu } else { Backend::Softbuffer }
    }

    pub fn is_fullscreen(&self) -> bool {
        self.window.fullscreen().is_some()
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
    }

    pub fn set_title(&mut self, title: &str) {
        self.window.set_title(&printable(title));
    }

    pub fn set_cursor_visible(&mut self, visible: bool) {
        self.window.set_cursor_visible(visible);
    }

    pub fn set_icon(&mut self, straight: &[u8], size: Size) {
        let icon = Icon::from_rgba(straight.to_vec(), size.w as u32, size.h as u32).ok();
        #[cfg(windows)]
        winit::platform::windows::WindowExtWindows::set_taskbar_icon(&*self.window, icon.clone());
        self.window.set_window_icon(icon);
    }

    pub fn device(&self) -> Device {
        let density = Fixed::from_f64(self.window.scale_factor()).unwrap_or(Fixed::ONE);
        Device { density, ..Device::desktop(self.size) }
    }

    pub fn capture(&mut self, _tab: bool, _wheel: bool) {}

    pub fn set_touch_buttons(&mut self, _buttons: &[TouchButton]) {}
}

/// Titles come from users' files, and winit panics on a NUL.
fn printable(title: &str) -> String {
    title.replace(char::is_control, " ")
}

fn to_size(size: PhysicalSize<u32>) -> Size {
    Size::new(size.width as i32, size.height as i32)
}

/// Real pixels, so that a dense display gets a larger whole scale and not a blur.
fn opening_size(settings: &WindowSettings, display: Size) -> PhysicalSize<i32> {
    let room = Size::new(display.w * 4 / 5, display.h * 4 / 5);
    let size = match settings.scale {
        Some(scale) => {
            let side = |side: i32| side.saturating_mul(scale).clamp(1, 16_384);
            Size::new(side(settings.size.w), side(settings.size.h))
        }
        None if Layout::new(settings.size, room, Scaling::Whole).picture.w >= settings.size.w => {
            Layout::new(settings.size, room, Scaling::Whole).picture.size()
        }
        // Filling the display is better than shrinking the game.
        None => Size::new(settings.size.w.min(display.w), settings.size.h.min(display.h)),
    };
    PhysicalSize::new(size.w, size.h)
}
