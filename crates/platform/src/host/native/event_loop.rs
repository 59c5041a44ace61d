//! Runs winit's event loop, and paces frames without spinning.

use std::time::Instant;

use pixelpond_geom::Point;
use winit::application::ApplicationHandler;
use winit::event::{self, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::WindowId;

use super::Screen;
use super::pads::Pads;
use crate::host::window::FrameFn;
use crate::{Backend, Key, MouseButton, Window, WindowError, WindowSettings};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 50.0;

pub(crate) fn run(settings: WindowSettings, frame: FrameFn) -> Result<(), WindowError> {
    let forced = forced_backend()?;
    let mut builder = EventLoop::builder();
    // Linux has no need of the main thread, and a test never runs on it.
    #[cfg(target_os = "linux")]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    let event_loop = builder.build().map_err(|error| match error {
        winit::error::EventLoopError::RecreationAttempt => {
            WindowError::Failed("a program can call `run` only once".to_owned())
        }
        error => WindowError::NoDisplay(without_source_line(&error.to_string())),
    })?;
    let pads = Pads::open();
    let mut app =
        App { settings, forced, frame, pads, window: None, due: Instant::now(), error: None };
    let ended = event_loop.run_app(&mut app);
    app.error.map_or(ended.map_err(|error| WindowError::Failed(error.to_string())), Err)
}

fn forced_backend() -> Result<Option<Backend>, WindowError> {
    let name = std::env::var_os("PIXELPOND_BACKEND").unwrap_or_default();
    match name.to_string_lossy().trim().to_lowercase().as_str() {
        "" => Ok(None),
        "wgpu" => Ok(Some(Backend::Wgpu)),
        "softbuffer" => Ok(Some(Backend::Softbuffer)),
        other => Err(WindowError::UnknownBackend(other.to_owned())),
    }
}

/// winit starts its messages with a place in its own source, which tells a player nothing.
fn without_source_line(message: &str) -> String {
    let cause = message.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
    cause.map_or(message, |(_, cause)| cause).trim_end_matches('.').to_owned()
}

struct App {
    settings: WindowSettings,
    forced: Option<Backend>,
    frame: FrameFn,
    pads: Pads,
    window: Option<Window>,
    /// When the next frame may start.
    due: Instant,
    error: Option<WindowError>,
}

impl App {
    fn run_frame(&mut self, event_loop: &ActiveEventLoop) {
        let Some(window) = &mut self.window else { return };
        let started = Instant::now();
        self.pads.poll(&mut window.devices);
        window.run_frame(super::now(), &mut self.frame);
        // Counting from when it was due keeps a late wake-up from slowing the rate, and the
        // lower bound keeps a stall from being followed by a burst of frames.
        let pause = window.screen.take_frame_interval();
        self.due = (self.due.min(started) + pause).max(started + pause / 2);
        self.error = window.screen.take_error();
        if window.is_closing() || self.error.is_some() {
            self.window = None;
            event_loop.exit();
        }
    }

    /// Gives the game a frame in which it knows that the window is closing.
    fn close(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(window) = &mut self.window {
            window.close();
            self.run_frame(event_loop);
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_some() || event_loop.exiting() {
            return;
        }
        match Screen::open(event_loop, &self.settings, self.forced) {
            Ok(screen) => self.window = Some(Window::new(screen, self.settings.size)),
            Err(error) => {
                self.error = Some(error);
                event_loop.exit();
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(window) = self.window.as_mut().filter(|window| window.screen.id() == id) else {
            return;
        };
        match event {
            WindowEvent::CloseRequested => self.close(event_loop),
            WindowEvent::Destroyed => {
                window.screen.stop_drawing();
                self.close(event_loop);
            }
            // While a window is being resized, Windows and macOS ask for frames only this way.
            WindowEvent::RedrawRequested => self.run_frame(event_loop),
            event => apply(window, event),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if Instant::now() >= self.due {
            self.run_frame(event_loop);
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.due));
    }

    // Quitting from the menu on macOS, or losing the display, comes with no close request.
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(window) = &mut self.window {
            window.screen.stop_drawing();
        }
        self.close(event_loop);
    }
}

fn apply(window: &mut Window, event: WindowEvent) {
    let devices = &mut window.devices;
    match event {
        WindowEvent::Resized(size) => window.screen.resized(size),
        WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => window.screen.moved(),
        WindowEvent::Focused(focused) => devices.set_focus(focused),
        // Synthetic presses are keys that were down on gaining focus, such as those of Alt+Tab.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
            if let PhysicalKey::Code(code) = event.physical_key
                && let Some(key) = Key::from_winit(code)
            {
                devices.set(key.into(), event.state.is_pressed());
                if let Some(letter) =
                    event.key_without_modifiers().to_text().and_then(|it| it.parse().ok())
                {
                    window.keycaps.learn(key, letter);
                }
            }
        }
        WindowEvent::CursorMoved { position, .. } => {
            window.pointer = Some(Point::new(position.x.floor() as i32, position.y.floor() as i32));
        }
        WindowEvent::CursorLeft { .. } => window.pointer = None,
        WindowEvent::MouseInput { state, button, .. } => {
            let button = match button {
                event::MouseButton::Left => MouseButton::Left,
                event::MouseButton::Middle => MouseButton::Middle,
                event::MouseButton::Right => MouseButton::Right,
                _ => return,
            };
            devices.set(button.into(), state.is_pressed());
        }
        WindowEvent::MouseWheel { delta, .. } => devices.turn_wheel(match delta {
            MouseScrollDelta::LineDelta(_, notches) => notches,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
        }),
        _ => {}
    }
}
