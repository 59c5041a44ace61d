//! The probe as a web page in headless Chromium.

use std::path::Path;
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use pixelpond_geom::Size;
use pixelpond_platform::web;
use pixelpond_testkit::{Chromium, serve, serve_with, wasm_cargo};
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

    page.touch("touchStart", &[("#buttons .button", 0.5)]);
    page.expect("down PadSouth");
    page.touch("touchMove", &[("#buttons .button + .button", 0.5)]);
    page.expect("up PadSouth");
    page.expect("down X");
    page.browser.console().clear();
    ["touchStart", "touchEnd"].iter().for_each(|kind| page.browser.finger(kind, 1, [300.0, 100.0]));
    assert_eq!(page.expect("tap"), "[300, 100]");
    for (kind, y) in [("touchStart", 200.0), ("touchMove", 150.0), ("touchEnd", 150.0)] {
        page.browser.finger(kind, 1, [300.0, y]);
    }
    assert_eq!(page.expect("swipe"), "-50");
    page.browser.resize(360, 640, 1.0);
    page.expect("lost focus");
    page.expect("up X");
    assert!(!page.browser.console().iter().any(|line| line.starts_with("tap")));
    page.touch("touchEnd", &[]);

    let pad = "(index, x) => ({index, connected: true, axes: [x, 0], buttons: [{pressed: false}, {pressed: x != 0}]})";
    page.browser.evaluate(&format!("pads = [null, ({pad})(1, 0), null, ({pad})(3, -0.75)]"));
    assert_eq!(page.expect("second pad"), "Some(-0.75)");
    page.expect("down PadEast");
    page.expect("down PadStickLeft");
    page.browser.evaluate("pads.pop()");
    assert_eq!(page.expect("second pad"), "None");
    page.expect("up PadEast");
    page.becomes("touch.hidden", true);
}

#[test]
fn pads_with_no_standard_mapping_are_put_in_order() {
    let Some(mut page) = Page::open("pads = []; navigator.getGamepads = () => pads") else {
        return;
    };
    let xbox = "[0, 0, -1, 0, 0, -1, 0, 0]";
    let with_hat = "[0, 0, 0, 0, 0, 0, 0, 0, 0, 1.2857]";
    let cases = [
        (xbox, 11, "buttons[7].pressed = true", "PadStart"),
        (xbox, 11, "axes[5] = 1", "PadRightTrigger"),
        (xbox, 11, "axes[6] = -1", "PadLeft"),
        (with_hat, 14, "axes[9] = 1 / 7", "PadDown"),
        (with_hat, 14, "buttons[12].pressed = pads[0].buttons[9].pressed = true", "PadStart"),
        ("[0, 0, 0, 0, 0, 0]", 12, "axes[5] = -1", "PadUp"),
    ];
    for (index, (axes, buttons, change, wanted)) in cases.into_iter().enumerate() {
        page.browser.evaluate(&format!(
            "pads = [{{index: {index}, connected: true, mapping: '', axes: {axes},
                buttons: Array.from({{length: {buttons}}}, () => ({{pressed: false}}))}}]"
        ));
        page.becomes("padSlots.some((slot) => slot?.index === pads[0].index)", true);
        page.browser.evaluate(&format!("pads[0].{change}"));
        assert_eq!(page.expect("down"), wanted, "{change}");
        page.browser.evaluate("pads = []");
        assert_eq!(page.expect("up"), wanted, "{change}");
    }
}

#[test]
fn the_page_around_keeps_what_the_game_has_no_use_for() {
    let Some(mut page) = Page::open("") else { return };
    let trapped = "[new KeyboardEvent('keydown', {code: 'Tab', bubbles: true, cancelable: true}),
        new WheelEvent('wheel', {deltaY: 100, cancelable: true})].map((event) => !canvas.dispatchEvent(event))";
    page.becomes(trapped, json!([false, false]));
    page.browser.tap("KeyC");
    page.becomes(trapped, json!([true, true]));

    page.browser
        .call("Input.dispatchKeyEvent", json!({"type": "keyDown", "code": "KeyW", "key": "z"}));
    assert_eq!(page.expect("printed"), "Some('Z')");

    page.browser.evaluate("dispatchEvent(new Event('blur'))");
    page.expect("lost focus");
    for x in [40, 200] {
        for kind in ["mousePressed", "mouseReleased"] {
            let click = json!({"type": kind, "x": x, "y": 40, "button": "left", "clickCount": 1});
            page.browser.call("Input.dispatchMouseEvent", click);
        }
    }
    assert_eq!(page.expect("click"), "Some([24, 4])", "the first only gave the focus back");
}

#[test]
fn a_fitted_picture_mixes_only_the_edges_of_its_pixels() {
    let Some(mut page) = Page::open("") else { return };
    page.browser.resize(300, 225, 1.0);
    page.browser.tap("Digit3");
    eventually(|| crate::picture::is_fitted(&page.browser.screenshot(), Size::new(300, 225), 20));
}

#[test]
fn files_go_to_the_player_and_come_back() {
    let Some(mut page) = Page::open("") else { return };
    let folder = crate::scratch("downloads");
    let wish = json!({"behavior": "allow", "downloadPath": folder});
    page.browser.call("Browser.setDownloadBehavior", wish);
    page.browser.tap("KeyE");
    let file = folder.join("kept.bin");
    eventually(|| {
        std::fs::read(&file).ok().filter(|it| it.len() == 3).ok_or("nothing was downloaded".into())
    });

    page.browser.call("Page.setInterceptFileChooserDialog", json!({"enabled": true}));
    page.browser.tap("KeyI");
    page.becomes("chooser.onchange !== null", true);
    let chooser = page.browser.call("Runtime.evaluate", json!({"expression": "chooser"}));
    let choice = json!({"objectId": chooser["result"]["objectId"], "files": [file]});
    page.browser.call("DOM.setFileInputFiles", choice);
    assert_eq!(page.expect("chosen"), "[7, 0, 200]");
}

#[test]
fn a_reload_finds_a_new_export_and_a_player_is_told_plainly_what_is_wrong() {
    static EDITION: AtomicU8 = AtomicU8::new(1);
    let (Some(mut page), Some(wasm)) = (Page::open(""), WASM.as_ref()) else { return };
    page.address = serve_with(|name| {
        let files = web::files("", wasm, Some(&[EDITION.load(Ordering::SeqCst)]));
        files.into_iter().find(|file| file.0 == name).map(|file| file.1)
    });
    page.load("");
    assert!(page.expect("bundle").starts_with("Some([1])"));
    EDITION.store(2, Ordering::SeqCst);
    page.browser.call("Page.reload", json!({}));
    assert!(page.expect("bundle").starts_with("Some([2])"));

    for lost in ["game.wasm", "game.data", "pixelpond.js"] {
        page.browser.open(&serve(
            web::files("", wasm, Some(&[])).into_iter().filter(|file| file.0 != lost),
        ));
        page.becomes(
            &format!(
                "/^A part of the game did not arrive[^]*{lost}/.test(document.body?.innerText)"
            ),
            true,
        );
    }
    page.browser.before_each_page("WebAssembly.validate = () => false");
    page.browser.open(&page.address);
    page.becomes("/^This browser is too old/.test(document.body?.innerText)", true);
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
    let Some(mut page) = Page::open("navigator.storage.persist = async () => (asked = true)")
    else {
        return;
    };
    assert_eq!(page.expect("loaded"), "Ok(None)");
    page.browser.tap("KeyS");
    assert_eq!(page.expect("stored"), "Ok(None)");
    page.becomes("window.asked", true);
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
}
