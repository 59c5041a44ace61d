//! The browser host. Its other half is the script in `web/`.

mod page;
mod screen;
mod speaker;
mod storage;

use std::cell::RefCell;
use std::sync::Once;
use std::time::Duration;

use pixelpond_geom::Point;

pub(crate) use screen::Screen;
pub(crate) use speaker::Speaker;
pub(crate) use storage::Storage;

use crate::host::window::FrameFn;
use crate::input::PadState;
use crate::{Control, Key, MAX_PADS, Window, WindowError, WindowSettings};

struct App {
    window: Window,
    frame: FrameFn,
    pads: [Option<PadState>; MAX_PADS],
    /// The buttons under fingers, which count as the first pad's.
    touched: Option<PadState>,
}

thread_local! {
    /// The page calls us back, so the game has to outlive `main`.
    static APP: RefCell<Option<App>> = const { RefCell::new(None) };
}

pub(crate) fn run(settings: WindowSettings, frame: FrameFn) -> Result<(), WindowError> {
    show_panics();
    let names: Vec<String> = Control::all()
        .map(|control| match control {
            Control::Key(key) => Key::CODES[key as usize].to_owned(),
            button => button.to_string(),
        })
        .collect();
    if !page::open(&names.join(" ")) {
        return Err(WindowError::Failed("a program can call `run` only once".to_owned()));
    }
    let window = Window::new(Screen::open(&settings), settings.size);
    APP.set(Some(App { window, frame, pads: [None; MAX_PADS], touched: None }));
    Ok(())
}

fn show_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| std::panic::set_hook(Box::new(|panic| fail(&panic.to_string()))));
}

/// Runs one frame, and returns whether the game wants another.
fn run_frame(now: Duration) -> bool {
    let Some(mut app) = APP.take() else { return false };
    while let Some(event) = page::next_event() {
        app.apply(event);
    }
    app.report_pads();
    app.window.run_frame(now, &mut app.frame);
    let goes_on = !app.window.is_closing();
    APP.set(goes_on.then_some(app));
    goes_on
}

impl App {
    /// The first number is the kind of event, as `EVENT` in `input.js` lists them.
    fn apply(&mut self, [kind, a, b, axes @ ..]: [f32; 7]) {
        let window = &mut self.window;
        match kind as u8 {
            0 => match Control::all().nth(a as usize) {
                Some(Control::Pad(button)) => {
                    self.touched.get_or_insert_default().set(button, b != 0.0);
                    self.report_pads();
                }
                Some(control) => window.devices.set(control, b != 0.0),
                None => {}
            },
            1 => window.pointer = Some(Point::new(a.floor() as i32, b.floor() as i32)),
            2 => window.pointer = None,
            3 => window.devices.turn_wheel(a),
            4 => window.devices.set_focus(a != 0.0),
            5 => {
                if let Some(pad) = self.pads.get_mut(a as usize) {
                    *pad = (b >= 0.0).then_some(PadState { buttons: b as u32, axes });
                }
            }
            6 => window.close(),
            7 => window.devices.tap = Some(Point::new(a.floor() as i32, b.floor() as i32)),
            8 => window.devices.swipe = [window.devices.swipe[0] + a, window.devices.swipe[1] + b],
            9 => {
                if let Some((&key, typed)) = Key::ALL.get(a as usize).zip(char::from_u32(b as u32))
                {
                    window.keycaps.learn(key, typed);
                }
            }
            _ => {}
        }
    }

    fn report_pads(&mut self) {
        let mut pads = self.pads;
        if let Some(touched) = self.touched {
            pads[0].get_or_insert_default().buttons |= touched.buttons;
        }
        for (slot, pad) in pads.into_iter().enumerate() {
            self.window.devices.set_pad(slot, pad);
        }
    }
}

fn from_millis(millis: f64) -> Duration {
    Duration::try_from_secs_f64(millis / 1000.0).unwrap_or_default()
}

pub(crate) fn now() -> Duration {
    from_millis(page::now())
}

pub(crate) use page::{ask_for_file, bundle, chosen_file, fail, log, offer_file, parameter};
