//! The keys of a keyboard.

/// Declares each key with its `code` in the W3C's UI Events, which winit's names follow.
macro_rules! keys {
    ($($key:ident $code:ident,)*) => {
        /// A key, named for its place on a US keyboard: `W`, `A`, `S` and `D` form the same
        /// cross on every layout.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The key that browsers call `", stringify!($code), "`.")] $key,)*
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Key] = &[$(Key::$key),*];

            /// The browser's name for each of [`Key::ALL`].
            pub(crate) const CODES: &[&str] = &[$(stringify!($code)),*];

            #[cfg(not(target_arch = "wasm32"))]
            pub(crate) fn from_winit(code: winit::keyboard::KeyCode) -> Option<Key> {
                match code {
                    $(winit::keyboard::KeyCode::$code => Some(Key::$key),)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    A KeyA, B KeyB, C KeyC, D KeyD, E KeyE, F KeyF, G KeyG, H KeyH, I KeyI, J KeyJ, K KeyK,
    L KeyL, M KeyM, N KeyN, O KeyO, P KeyP, Q KeyQ, R KeyR, S KeyS, T KeyT, U KeyU, V KeyV,
    W KeyW, X KeyX, Y KeyY, Z KeyZ, Digit0 Digit0, Digit1 Digit1, Digit2 Digit2, Digit3 Digit3,
    Digit4 Digit4, Digit5 Digit5, Digit6 Digit6, Digit7 Digit7, Digit8 Digit8, Digit9 Digit9,
    F1 F1, F2 F2, F3 F3, F4 F4, F5 F5, F6 F6, F7 F7, F8 F8, F9 F9, F10 F10, F11 F11, F12 F12,
    Left ArrowLeft, Right ArrowRight, Up ArrowUp, Down ArrowDown, Space Space, Enter Enter,
    Escape Escape, Tab Tab, Backspace Backspace, Insert Insert, Delete Delete, Home Home, End End,
    PageUp PageUp, PageDown PageDown, Pause Pause, CapsLock CapsLock, LeftShift ShiftLeft,
    RightShift ShiftRight, LeftControl ControlLeft, RightControl ControlRight, LeftAlt AltLeft,
    RightAlt AltRight, Minus Minus, Equal Equal, Comma Comma, Period Period, Slash Slash,
    Backslash Backslash, Semicolon Semicolon, Quote Quote, Backquote Backquote,
    IntlBackslash IntlBackslash, LeftBracket BracketLeft, RightBracket BracketRight,
    Numpad0 Numpad0, Numpad1 Numpad1, Numpad2 Numpad2, Numpad3 Numpad3, Numpad4 Numpad4,
    Numpad5 Numpad5, Numpad6 Numpad6, Numpad7 Numpad7, Numpad8 Numpad8, Numpad9 Numpad9,
    NumpadAdd NumpadAdd, NumpadSubtract NumpadSubtract, NumpadMultiply NumpadMultiply,
    NumpadDivide NumpadDivide, NumpadDecimal NumpadDecimal, NumpadEnter NumpadEnter,
}
