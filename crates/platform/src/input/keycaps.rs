//! What is printed on the keys of the player's own keyboard.

use super::Key;

/// The letters and signs on the keys, as far as they are known.
///
/// A [`Key`] is a place. On a French keyboard `Key::W` has a Z on it, and that is what a hint should
/// show. Chromium tells of all keys at once; elsewhere each is known once it has been pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keycaps([Option<char>; Key::ALL.len()]);

impl Default for Keycaps {
    fn default() -> Self {
        Self([None; Key::ALL.len()])
    }
}

impl Keycaps {
    /// Notes what `key` types with no modifier. Digits, and keys of other scripts than Latin, have
    /// their US names printed on them too, and keep those.
    pub fn learn(&mut self, key: Key, typed: char) {
        let code = Key::CODES[key as usize];
        let is_latin =
            ('!'..'\u{250}').contains(&typed) && !typed.is_control() && !typed.is_whitespace();
        if is_latin && !code.starts_with("Digit") && !code.starts_with("Numpad") {
            let mut capital = typed.to_uppercase();
            self.0[key as usize] = if capital.len() == 1 { capital.next() } else { Some(typed) };
        }
    }

    /// The capital letter or the sign on `key`.
    pub fn on(&self, key: Key) -> Option<char> {
        self.0[key as usize]
    }

    /// The key that has this capital letter or sign on it.
    pub fn find(&self, printed: char) -> Option<Key> {
        Key::ALL.iter().copied().find(|&key| self.on(key) == Some(printed))
    }
}
