//! The probe as a web page in headless Chromium.

use std::path::Path;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use pixelpond_geom::Size;
use pixelpond_platform::web;
use pixelpond_testkit::{Chromium, serve, wasm_cargo};
use serde_json::{Value, json};

use crate::picture::{Picture, eventually, take_line};
use crate::probe::{VIEW, WIDE_VIEW};

const TITLE: &str = "</title><script>throw 1</script> \"{{bundle}}\" & co";

static WASM: LazyLock<Option<Vec<u8>>> = LazyLock::new(|| {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("wasm");
    let mut cargo = wasm_cargo()?;
    cargo.args(
        "build -q -p pixelpond-platform --example probe --target wasm32-unknown-unknown".split(' '),
    );
    assert!(cargo.arg("--target-dir").arg(&target).status().unwrap().success());
    Some(std::fs::read(target.join("wasm32-unknown-unknown/debug/examples/probe.wasm")).unwrap())
});

struct Page {
    browser: Chromium,
    address: String,
    /// One browser at a time is all that a small machine can take.
    _turn: MutexGuard<'static, ()>,
}

impl Page {
    fn open(prelude: &str) -> Option<Self> {
        static TURN: Mutex<()> = Mutex::new(());
        let address = serve(web::files(TITLE, WASM.as_ref()?, Some(&[1, 2, 255])));
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut browser = Chromium::start(&crate::scratch(std::thread::current().name().unwrap()))?;
        browser.resize(331, 250, 1.0);
        browser.before_each_page(prelude);
        let mut page = Self { browser, address, _turn: turn };
        page.load("?level=caf%C3%A9");
        Some(page)
    }

    fn load(&mut self, query: &str) {
        self.browser.console().clear();
        self.browser.open(&format!("{}{query}", self.address));
        assert_eq!(self.expect("ready on"), "Canvas");
    }

    #[track_caller]
    fn expect(&mut self, start: &str) -> String {
        eventually(|| take_line(self.browser.console(), start))
    }

    #[track_caller]
    fn becomes(&mut self, expression: &str, wanted: impl Into<Value>) {
        let wanted = wanted.into();
        eventually(|| match self.browser.evaluate(expression) {
            found if found == wanted => Ok(()),
            found => Err(format!("{expression} is {found}, not {wanted}")),
        });
    }

    #[track_caller]
    fn shows(&mut self, window: (i32, i32), view: Size, scale: i32, scrolled: bool) {
        let picture = Picture { window: window.into(), view, scale, scrolled };
        eventually(|| picture.matches(&self.browser.screenshot()));
    }

    /// Puts fingers on elements, each at a fraction of its width and halfway down.
    fn touch(&mut self, kind: &str, fingers: &[(&str, f64)]) {
        let points: Vec<_> = (0..).zip(fingers).map(|(id, (selector, across))| {
            self.browser.evaluate(&format!(
                "(({{x, y, width, height}}) => ({{id: {id}, x: x + width * {across}, y: y + height / 2}}))
                (document.querySelector('{selector}').getBoundingClientRect())"
            ))
        }).collect();
        self.browser.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
    }
}

#[test]
fn the_page_shows_exact_pixels_at_any_size_and_density() {
    let Some(mut page) = Page::open("") else { return };
    assert_eq!(page.expect("bundle"), "Some([1, 2, 255]), level Some(\"café\")");
    page.becomes("canvas.ariaLabel", TITLE);
    page.becomes("document.title", "probe <\"1\">");
    page.shows((331, 250), VIEW, 8, false);
    page.browser.resize(220, 170, 1.5);
    page.browser.tap("Digit1");
    page.shows((330, 255), VIEW, 8, true);
    page.browser.resize(150, 100, 2.0);
    page.browser.tap("Digit2");
    page.shows((300, 200), WIDE_VIEW, 4, true);

    for kind in ["mousePressed", "mouseReleased"] {
        let click = json!({"type": kind, "x": 16, "y": 33, "button": "left", "clickCount": 1});
        page.browser.call("Input.dispatchMouseEvent", click);
    }
    assert_eq!(page.expect("click"), "Some([2, 1])");
    page.browser.tap("KeyF");
    page.becomes("document.fullscreenElement !== null", true);
    page.browser.tap("KeyP");
    page.becomes("/stopped[^]*as asked/.test(message.textContent)", true);
}

#[test]
fn keys_fingers_and_pads_arrive() {
    let Some(mut page) = Page::open("pads = []; navigator.getGamepads = () => pads") else {
        return;
    };
    page.browser.tap("Space");
    page.expect("down Space");
    page.expect("up Space");

    page.browser.resize(640, 360, 1.0);
    page.becomes("touch.hidden", true);
    page.touch("touchStart", &[("canvas", 0.5)]);
    page.touch("touchEnd", &[]);
    page.becomes("touch.innerText", "Jump\n<b>\nII");
    page.touch("touchStart", &[("#cross", 0.9), ("#buttons .button", 0.5)]);
    page.expect("down PadRight");
    page.expect("down PadSouth");
    page.touch("touchMove", &[("#cross", 0.1), ("#buttons .button", 0.5)]);
    page.expect("up PadRight");
    page.expect("down PadLeft");
    page.touch("touchEnd", &[]);
    page.expect("up PadLeft");
    page.expect("up PadSouth");

    let pad = "(index, x) => ({index, connected: true, axes: [x, 0], buttons: [{pressed: false}, {pressed: x != 0}]})";
    page.browser.evaluate(&format!("pads = [null, ({pad})(1, 0), null, ({pad})(3, -0.75)]"));
    assert_eq!(page.expect("second pad"), "Some(-0.75)");
    page.expect("down PadEast");
    page.expect("down PadStickLeft");
    page.browser.evaluate("pads.pop()");
    assert_eq!(page.expect("second pad"), "None");
    page.expect("up PadEast");
}

#[test]
fn sound_waits_for_a_gesture_and_a_hidden_tab_stops_it_and_the_game() {
    let Some(mut page) = Page::open("") else { return };
    page.becomes("[...speakers.values()].map((speaker) => speaker.context)", json!([null]));
    page.browser.tap("KeyN");
    page.becomes("(speaker = [...speakers.values()][0]).context?.state", "running");
    page.browser.evaluate(
        "sides = speaker.output.connect(new ChannelSplitterNode(speaker.context));
        meters = [0, 1].map((side) => sides.connect(new AnalyserNode(speaker.context), side));
        heard = () => meters.map((meter) => {
            const level = new Float32Array(1);
            meter.getFloatTimeDomainData(level);
            return Math.round(level[0] * 100) || 0;
        })",
    );
    page.becomes("heard()", json!([50, -25]));
    page.browser
        .evaluate("both = false; setInterval(() => (both ||= heard().join() == '75,-50'), 5)");
    eventually(|| {
        page.browser.tap("KeyB");
        std::thread::sleep(std::time::Duration::from_millis(200));
        (page.browser.evaluate("both") == true).then_some(()).ok_or("no effect was heard".into())
    });
    page.browser.tap("KeyM");
    page.becomes("heard()", json!([0, 0]));

    page.browser.key("ArrowRight", true);
    page.expect("down Right");
    page.browser.call("Target.createTarget", json!({"url": "about:blank"}));
    page.expect("lost focus");
    page.becomes("[document.hidden, speaker.context.state]", json!([true, "suspended"]));
    page.browser.console().clear();
    std::thread::sleep(std::time::Duration::from_millis(600));
    page.browser.call("Page.bringToFront", json!({}));
    assert_eq!(page.expect("stalled, then ran"), "1");
    page.becomes("speaker.context.state", "running");
}

#[test]
fn saves_outlast_the_page_and_the_game_outlasts_their_absence() {
    let Some(mut page) = Page::open("") else { return };
    assert_eq!(page.expect("loaded"), "Ok(None)");
    page.browser.tap("KeyS");
    assert_eq!(page.expect("stored"), "Ok(None)");
    page.browser.call("Page.reload", json!({}));
    assert_eq!(page.expect("loaded"), "Ok(Some([0, 200, 10]))");
    page.becomes("localStorage['pixelpond/probe/closed.save'].endsWith('yes')", true);

    page.browser.evaluate("localStorage['pixelpond/probe/slot.save'] = 'scribble'");
    page.load("");
    assert!(page.expect("loaded").contains("slot.save.kept-1"));
    page.becomes("localStorage['pixelpond/probe/slot.save.kept-1']", "scribble");

    page.browser.before_each_page(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }});
        delete window.AudioContext",
    );
    page.load("");
    assert_eq!(page.expect("loaded"), "Ok(None)");
    ["KeyB", "KeyN", "KeyS"].into_iter().for_each(|key| page.browser.tap(key));
    assert!(page.expect("stored").contains("lasts until the page closes"));
    page.browser.tap("KeyL");
    assert_eq!(page.expect("loaded"), "Ok(Some([0, 200, 10]))");

    let without_wasm =
        web::files("", &[], None).into_iter().filter(|(name, _)| *name != "game.wasm");
    page.browser.open(&serve(without_wasm));
    page.becomes("/game.wasm could not be loaded/.test(document.body?.innerText)", true);
}
