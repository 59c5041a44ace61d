//! Fingers, other keyboards, and buttons that come with what the hero gains.

use super::*;
use crate::game::{Button, Controls};
use crate::geom::Size;
use crate::platform::{Device, Keycaps, PadButton};
use crate::play::shell::Page;

const DENSITY: i32 = 2;
/// What the touch controls leave of 375×667, upright and on its side.
const FREE_AREAS: [Rect; 2] = [Rect::new(0, 0, 750, 804), Rect::new(248, 0, 876, 750)];

impl Rig {
    fn take_phone(&mut self, free_area: Rect) {
        let mut phone = Device::desktop(Size::new(0, 0));
        (phone.free_area, phone.density) = (free_area, DENSITY.into());
        (phone.is_touched, phone.has_fullscreen) = (true, false);
        self.player.notice_screen(phone, Keycaps::default());
    }

    fn gesture(&mut self, tap: Option<Point>, swipe: i32) {
        self.player.update(&Beat { tap, swipe, focused: true, ..Beat::default() }, Input::default);
        self.covers();
    }

    /// Swipes until the whole of a row is in view, and taps it.
    #[track_caller]
    fn touch(&mut self, label: &str) {
        self.covers();
        let rows = self.player.contents(self.player.shell.page().unwrap()).rows;
        let row = rows.iter().position(|row| row.label == label).expect(label);
        for _ in 0..100 {
            let target = self.player.shell.touch_targets().into_iter().find(|it| it.0 == row);
            if let Some((_, place)) = target.filter(|(_, it)| it.w.min(it.h) >= 44 * DENSITY) {
                assert!(
                    self.player.screen.free_area.contains_rect(place),
                    "{label} is at {place:?}"
                );
                self.gesture(Some(place.center()), 0);
                return self.until(&[], |player| !player.shell.curtain.is_closing());
            }
            self.gesture(None, -13);
        }
        panic!("{label} is never 44 pixels high");
    }

    fn labels(&self) -> Vec<String> {
        self.player.touch_buttons().into_iter().map(|button| button.label).collect()
    }

    fn details(&self, page: Page) -> Vec<String> {
        let contents = self.player.contents(page);
        let rows = contents.rows.into_iter().map(|row| (row.label, row.detail));
        contents
            .facts
            .into_iter()
            .chain(rows)
            .map(|(name, value)| format!("{name}: {value}"))
            .collect()
    }
}

#[test]
fn a_finger_reaches_every_row_and_is_asked_before_a_loss() {
    for free_area in FREE_AREAS {
        let names: Vec<_> = (1..=12).map(|number| format!("{number:02}.txt")).collect();
        let folder = Folder::with(&Vec::from_iter(names.iter().map(|name| (&**name, FIELD))));
        let mut rig =
            folder.try_open("", PlayOptions { tools: true, ..PlayOptions::default() }).unwrap();
        rig.take_phone(free_area);
        assert_eq!(rig.labels(), ["Choose"]);
        rig.touch("Levels");
        rig.touch("12  12");
        assert_eq!(
            (rig.player.run.level().name(), rig.labels()),
            ("12", vec!["Jump".into(), "II".into()])
        );
        rig.hold(60, &[PadButton::Right]);
        rig.tap(&[PadButton::Start]);
        assert_eq!(rig.rows(), ["Resume", "Restart level", "Options", "Title screen"]);
        for row in ["Restart level", "Keep playing", "Title screen", "Keep playing", "Options"] {
            rig.touch(row);
        }
        assert_eq!(
            (rig.rows()[..2].join("|"), rig.labels()),
            ("Sound|Picture".into(), vec!["Choose".into(), "Back".into()])
        );
        ["Back", "Resume"].into_iter().for_each(|row| rig.touch(row));
        assert!(rig.player.takes_controls() && rig.player.run.now.ticks >= 60);
    }
}

#[test]
fn no_binding_changes_the_touch_controls() {
    let settings = "title = 'Odd'\n[keys]\njump = ['PadStart']\nleft = []\nright = ['PadSouth']";
    let folder = Folder::with(&[("pixelpond.toml", settings), ("1.txt", FIELD)]);
    let mut rig = folder.play("1.txt");
    rig.player.change_preferences(|kept, now| {
        now.rebind(Button::DOWN, PadButton::Right.into(), &mut kept.choices)
    });
    rig.take_phone(FREE_AREAS[0]);
    let jump = rig.player.touch_buttons()[0].control;
    for (control, button) in [
        (jump, Button::JUMP),
        (PadButton::Left.into(), Button::LEFT),
        (PadButton::Right.into(), Button::RIGHT),
    ] {
        rig.hold(1, &[control]);
        assert_eq!(rig.player.run.controls, Controls::from(button));
    }
    rig.tap(&[PadButton::Start]);
    assert_eq!(rig.player.shell.page(), Some(Page::Pause));
}

#[test]
fn a_gained_move_brings_its_button_in_the_player_s_language() {
    let settings = "format = 2\nlanguage = 'fr'\n[text.fr]\ndash = 'ruée'\n[actors.Wings]\ntuning = { dash = true }";
    let map = r#"<map width="20" height="4" tilewidth="16" tileheight="16">
        <objectgroup name="Collision"><object id="1" x="0" y="48" width="320" height="16"/></objectgroup>
        <objectgroup name="Things"><object id="2" name="start" x="16" y="32" width="16" height="16"/>
        <object id="3" type="Wings" x="80" y="32" width="16" height="16"/></objectgroup></map>"#;
    let folder = Folder::with(&[("pixelpond.toml", settings), ("1.tmx", map)]);
    let mut rig = folder.play("1.tmx");
    let plain = [
        "Pause: Esc",
        "Sound: M",
        "Left: ←  or  A",
        "Right: →  or  D",
        "Up: ↑  or  W",
        "Down: ↓  or  S",
        "Jump: Space  or  Z",
        "Reset all: ",
        "Back: ",
    ];
    assert_eq!(rig.details(Page::Controls), plain);
    rig.take_phone(FREE_AREAS[0]);
    assert_eq!(rig.labels(), ["Jump", "II"]);
    rig.hold(90, &[PadButton::Right]);
    assert_eq!(rig.labels(), ["Jump", "Ruée", "II"]);
    rig.hold(1, &[rig.player.touch_buttons()[1].control]);
    assert_eq!(rig.player.run.controls, Button::DASH.into());
    rig.player.notice_screen(Device::desktop(Size::new(800, 600)), Keycaps::default());
    assert!(rig.details(Page::Controls).contains(&"Ruée: Shift  or  E".to_owned()));
}

#[test]
fn keys_have_the_names_that_are_printed_on_them() {
    let folder = Folder::with(&[("1.txt", FIELD)]);
    let (mut rig, mut french) = (folder.play("1.txt"), Keycaps::default());
    for (key, typed) in
        [(Key::W, 'z'), (Key::Z, 'w'), (Key::Semicolon, 'm'), (Key::M, ','), (Key::S, 'ы')]
    {
        french.learn(key, typed);
    }
    rig.player.notice_screen(rig.player.screen, french);
    let details = rig.details(Page::Controls);
    for row in ["Sound: M", "Up: ↑  or  Z", "Down: ↓  or  S", "Jump: Space  or  W"] {
        assert!(details.contains(&row.to_owned()), "{details:?}");
    }
    rig.tap(&[Key::M]);
    assert!(!rig.player.preferences.muted);
    rig.tap(&[Key::Semicolon]);
    assert!(rig.player.preferences.muted);
}
