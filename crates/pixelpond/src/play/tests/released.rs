//! A save that an earlier release wrote in the middle of a game.

use super::*;
use crate::game::Button;
use crate::play::bindings::Device;

#[test]
fn a_released_save_opens_whole_and_continues() {
    let stored = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../released/f374508/stored");
    let folder = Folder::with(&[]);
    fs::create_dir(folder.path("saves")).unwrap();
    for slot in ["progress.save", "preferences.save"] {
        let written = stored.join("saves/every-key-a6765a42").join(slot);
        fs::copy(written, folder.path("saves").join(slot)).unwrap();
    }
    let mut rig = folder.play(stored.join("project").to_str().unwrap());
    assert_eq!(rig.notices(), "");
    let journey = &rig.player.progress.journey;
    assert_eq!((journey.ticks, journey.deaths, journey.whole), (607, 1, true));
    let reached = rig.player.progress.reached.iter().map(|it| (&*it.title, it.best_ticks));
    assert!(reached.eq([("One", Some(209)), ("The second", None)]));
    assert!(rig.player.preferences.muted);
    let left = rig.player.bindings.keys(Button::LEFT, Device::Keyboard);
    assert!(left.eq([Key::J.into()]));

    // Saves are found by the name of their folder.
    let named = crate::platform::Saves::new(rig.player.loaded.game_title(), 1);
    assert!(format!("{named:?}").contains("every-key-a6765a42"), "{named:?}");

    rig.tap(&[Key::Enter]);
    rig.wait(60);
    assert_eq!(rig.player.run.level().title(), "The second");
}
