//! The built-in game on a phone, played with fingers on what the screen shows and nothing else.

use std::collections::BTreeMap;
use std::path::Path;

use pixelpond::game::{Button, Controls, Recording};
use pixelpond::{Platformer, Rules};
use pixelpond_testkit::{Chromium, serve};

use super::export::unzip;
use super::web::exporter;
use super::{Desk, built_in_game};

/// Frames come only when `play` asks, so that each touch falls on the tick that it is meant for.
const PRELUDE: &str = "
    let nextFrame, ticks = 0;
    window.requestAnimationFrame = (callback) => (nextFrame = callback);
    const heard = new Map();
    for (const type of ['pointerdown', 'pointermove', 'pointerup']) {
      addEventListener(type, ({pointerId, x, y}) => type == 'pointerup' ? heard.delete(pointerId) : heard.set(pointerId, [x, y]), true);
    }
    const isHeard = (places) => heard.size == places.length &&
      places.every(([x, y]) => [...heard.values()].some((it) => Math.hypot(it[0] - x, it[1] - y) < 1.5));
    async function play(count, places) {
      for (let waits = 0; !nextFrame || !isHeard(places); waits++) {
        if (waits > 2000 && nextFrame) throw new Error(`fingers are at ${[...heard.values()]}, not ${places}`);
        await new Promise((go) => setTimeout(go, 2));
      }
      do {
        const some = Math.min(count, 5);
        nextFrame(((ticks += some) * 1000) / 60);
        count -= some;
      } while (count > 0);
    }
    const boxOf = (element) => element.getBoundingClientRect();
    function placeOf(label, across = 0, down = 0) {
      const element = label ? [...document.querySelectorAll('.button')].find((it) => it.innerText == label) : cross;
      const [box, game] = [element, document.getElementById('free')].map(boxOf);
      const place = [box.x + box.width * (0.5 + across * 0.3), box.y + box.height * (0.5 + down * 0.3)];
      const isClear = box.right <= game.left || box.left >= game.right || box.top >= game.bottom;
      const isOnScreen = box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
      return isClear && isOnScreen && box.width >= 44 && element.contains(document.elementFromPoint(...place)) && place;
    }";
const ACTIONS: [(Button, &str); 4] = [
    (Button::JUMP, "Jump"),
    (Button::CUBE, "Cube"),
    (Button::RECALL, "Recall"),
    (Button::SQUARE, "Square"),
];

struct Phone {
    browser: Chromium,
    /// Where each finger is. The first is on the directional pad.
    fingers: BTreeMap<usize, [f64; 2]>,
}

impl Phone {
    fn place(&mut self, arguments: &str) -> [f64; 2] {
        serde_json::from_value(self.browser.evaluate(&format!("placeOf({arguments})")))
            .expect(arguments)
    }

    fn put(&mut self, finger: usize, place: Option<[f64; 2]>) {
        let before = self.fingers.remove(&finger);
        self.fingers.extend(place.map(|place| (finger, place)));
        match (before, place) {
            (None, Some(place)) => self.browser.finger("touchStart", finger, place),
            (Some(before), Some(place)) if before != place => {
                self.browser.finger("touchMove", finger, place)
            }
            (Some(before), None) => self.browser.finger("touchEnd", finger, before),
            _ => {}
        }
    }

    fn hold(&mut self, controls: Controls, ticks: usize) {
        let way = controls.direction();
        let place =
            (way != Default::default()).then(|| self.place(&format!("'', {}, {}", way.x, way.y)));
        self.put(0, place);
        for (finger, (button, label)) in (1..).zip(ACTIONS) {
            let place = controls.holds(button).then(|| self.place(&format!("'{label}'")));
            self.put(finger, place);
        }
        self.browser
            .evaluate(&format!("play({ticks}, {:?})", Vec::from_iter(self.fingers.values())));
    }

    fn labels(&mut self) -> String {
        self.browser
            .evaluate("[...buttons.children].map((it) => it.innerText).join()")
            .as_str()
            .unwrap()
            .to_owned()
    }
}

fn win_every_level_that_gives_a_button(width: u32, height: u32) {
    let desk = Desk::new();
    let Some(export) = exporter(&desk) else { return };
    let Some(browser) = Chromium::start(&desk.path("profile")) else { return };
    let address = serve(unzip(&export(&built_in_game())));
    let mut phone = Phone { browser, fingers: BTreeMap::new() };
    let levels =
        [("Friend", "Jump,Cube,Recall"), ("Guard", "Jump,Cube,Recall"), ("stones", "Jump,Square")];
    for (level, labels) in levels {
        let file = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("../game/tests/runs/{}.inputs", level.to_lowercase()));
        let route: Vec<_> = Recording::load(file, &Platformer::buttons()).unwrap().iter().collect();
        phone.browser.open_tab();
        phone.browser.become_phone(width, height, 1.0);
        phone.browser.before_each_page(PRELUDE);
        phone.browser.open(&format!("{address}?level={level}"));
        while phone
            .browser
            .evaluate(&format!("location.search.endsWith('{level}') && !!window.play"))
            != true
        {}
        phone.hold(Controls::NONE, 0);
        // A new page gets no touches until it has been shown.
        phone.browser.call("Page.captureScreenshot", serde_json::json!({}));
        assert_eq!(phone.labels(), labels);
        route.chunk_by(PartialEq::eq).for_each(|same| phone.hold(same[0], same.len()));
        phone.hold(Controls::NONE, 1);
        let save = phone.browser.evaluate("Object.values(localStorage).join()");
        let is_won = |line: &str| {
            line.starts_with("reached") && line.contains(level) && !line.ends_with('\t')
        };
        assert!(save.as_str().unwrap().lines().any(is_won), "{level}: {save}");
    }
}

#[test]
fn upright() {
    win_every_level_that_gives_a_button(375, 667);
}

#[test]
fn on_its_side() {
    win_every_level_that_gives_a_button(667, 375);
}
