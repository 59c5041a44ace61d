//! Names of keys and buttons.

use pixelpond_platform::{Control, Input, Key, PadButton};

#[test]
fn every_control_has_a_name_and_a_bit_of_its_own() {
    for control in Control::all() {
        assert_eq!(control.to_string().parse(), Ok(control));
        assert_eq!(Input::default().then([control]).presses().collect::<Vec<_>>(), [control]);
    }
}

#[test]
fn names_are_read_as_people_type_them() {
    let keys = [(" w ", Key::W), ("KeyW", Key::W), ("7", Key::Digit7), ("arrow-left", Key::Left)];
    let more = [("ESC", Key::Escape), ("right_shift", Key::RightShift), ("-", Key::Minus)];
    for (name, key) in keys.into_iter().chain(more) {
        assert_eq!(name.parse(), Ok(Control::Key(key)), "{name}");
    }
    assert_eq!("Pad A".parse(), Ok(Control::Pad(PadButton::South)));
    assert!("".parse::<Control>().is_err());
    let error = "spac\x1b".parse::<Control>().unwrap_err().to_string();
    assert!(error.starts_with("\"spac\\u{1b}\" is not a key"), "{error}");
}
