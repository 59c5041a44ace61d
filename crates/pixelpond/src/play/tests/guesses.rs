//! What a designer is told of the guesses, and the moves that are offered.

use super::Folder;
use crate::platform::Key;

fn map(objects: &str) -> String {
    format!(
        r#"<map width="8" height="4" tilewidth="16" tileheight="16">
<objectgroup name="Ground"><object x="0" y="48" width="128" height="16"/></objectgroup>
<objectgroup name="things"><object name="player" x="0" y="32" width="16" height="16"/>{objects}</objectgroup></map>"#
    )
}

#[test]
fn what_is_left_out_is_told_once_and_a_flip_when_it_happens() {
    let statue = |more| {
        format!(r#"<object type="Statue" x="96" y="32" width="16" height="16">{more}</object>"#)
    };
    let folder = Folder::with(&[("a.tmx", &map(&statue("")))]);
    let mut rig = folder.design("a.tmx");
    assert!(
        rig.notices().contains(r#"These do nothing: class "Statue" (1)."#),
        "{}",
        rig.notices()
    );

    folder.write(
        "a.tmx",
        &map(&statue(r#"<properties><property name="hp" value="3"/></properties>"#)),
    );
    rig.until(&[], |player| !player.loaded.level.guesses().is_empty());
    assert!(
        rig.notices().contains(r#"Now read differently: class "Statue": enemy, as it has health"#)
    );

    folder.write("a.tmx", &map(&statue("")));
    rig.until(&[], |player| player.loaded.level.guesses().is_empty());
    assert!(rig.notices().contains(r#"class "Statue": no longer enemy"#), "{}", rig.notices());
}

#[test]
fn the_moves_that_a_level_needs_are_offered_on_one_key_and_outlast_an_edit() {
    let cliff = "...E\n..##\n..##\n..##\nP.##\n####";
    let folder = Folder::with(&[("a.txt", cliff)]);
    let mut rig = folder.design("a.txt");
    let usual = rig.player.run.level().tuning().jump_height_px;
    rig.until(&[], |player| player.tools.as_ref().unwrap().offer.text().is_some());
    rig.tap(&[Key::F10]);
    assert!(rig.player.run.level().tuning().jump_height_px > usual);
    assert!(rig.notices().contains("jump_height_px = 72"), "{}", rig.notices());

    folder.write("a.txt", &format!("....\n{cliff}"));
    rig.until(&[], |player| player.run.level().bounds().h == 7 * 16);
    assert!(rig.player.run.level().tuning().jump_height_px > usual);
}
