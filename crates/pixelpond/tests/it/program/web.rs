//! The built-in game, exported for the web and played in headless Chromium and Firefox.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::{Duration, Instant};

use pixelpond::Rect;
use pixelpond_testkit::{Chromium, Firefox, serve, wasm_cargo};

use super::export::{name_art_by_absolute_paths, unzip};
use super::game::boots;
use super::{Desk, Ran, built_in_game, pixel, points};

const ZIP_LIMIT: usize = 2 << 20;

struct Page {
    browser: Chromium,
    address: String,
    width: usize,
    /// As `0xRRGGBB`: the colours that only the hero has.
    hero_colors: BTreeSet<u32>,
}

impl Page {
    #[track_caller]
    fn until<T>(&mut self, what: &str, mut found: impl FnMut(&mut Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = found(self) {
                return found;
            }
            assert!(
                start.elapsed() < Duration::from_secs(60),
                "no {what}: {:?}",
                self.browser.console()
            );
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn load(&mut self, query: &str) {
        self.browser.evaluate("window.isOld = true");
        self.browser.open(&format!("{}{query}", self.address));
        let is_running = "!window.isOld && typeof running != 'undefined' && running";
        self.until("running game", |page| {
            (page.browser.evaluate(is_running) == true).then_some(())
        });
    }

    /// Lets the game draw this many frames, each of which plays at most 6 ticks.
    fn frames(&mut self, count: u32) {
        self.browser.evaluate(&format!(
            "(async () => {{ for (let i = 0; i < {count}; i++) await new Promise(requestAnimationFrame) }})()"
        ));
    }

    fn hero_x(&mut self) -> Option<usize> {
        let screen = self.browser.screenshot().into_iter().enumerate();
        let hero = screen.filter(|(_, color)| self.hero_colors.contains(color));
        let mut columns: Vec<_> = hero.map(|(index, _)| index % self.width).collect();
        columns.sort();
        (columns.len() >= 4).then(|| columns[columns.len() / 2])
    }

    fn save(&mut self) -> String {
        let save = self.browser.evaluate("Object.values(localStorage).join()");
        save.as_str().unwrap_or_default().to_owned()
    }

    /// The ticks played in all, by the save.
    fn saved_ticks(&mut self) -> Option<u64> {
        self.save().split_once("journey\t")?.1.split('\t').next()?.parse().ok()
    }
}

/// Draws the start of the game natively, and gives its size, the hero's box, and his own colours.
fn native_start(desk: &Desk) -> ((u32, u32), Rect, BTreeSet<u32>) {
    desk.write("rest.inputs", "120 none");
    let (tick, picture) = (
        desk.json("replay builtin: rest.inputs"),
        desk.picture("render builtin: --view --tick 120"),
    );
    let [x, y, w, h, left, top] = ["/x", "/y", "/w", "/h", "/camera/0", "/camera/1"]
        .map(|field| tick.pointer(field).unwrap().as_i64().unwrap() as i32);
    let hero = Rect::new(x - left, y - top, w, h);
    let colors = |inside: bool| -> BTreeSet<u32> {
        let chosen = points(&picture).filter(|&at| hero.grown(4, 4).contains(at.into()) == inside);
        chosen.map(|(x, y)| u32::from_be_bytes(pixel(&picture, x, y)) >> 8).collect()
    };
    ((picture.width, picture.height), hero, &colors(true) - &colors(false))
}

/// Gives what makes the zip of a project, or skips.
pub fn exporter(desk: &Desk) -> Option<impl Fn(&Path) -> Vec<u8>> {
    let cargo = wasm_cargo()?;
    Some(move |project: &Path| {
        let mut export = desk.command("export --web -o game.zip");
        export.arg(project).env("PIXELPOND_WASM_CARGO", cargo.get_program());
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
        Ran::of(export.env("XDG_CACHE_HOME", cache)).ok();
        desk.read("game.zip")
    })
}

#[test]
fn the_exported_game_plays_saves_and_replays_in_a_browser() {
    let desk = Desk::new();
    let Some(export) = exporter(&desk) else { return };
    let Some(mut browser) = Chromium::start(&desk.path("profile")) else { return };
    let zip = export(&built_in_game());
    assert!(zip.len() < ZIP_LIMIT, "the zip has {} bytes", zip.len());

    let ((width, height), hero, hero_colors) = native_start(&desk);
    browser.resize(width, height, 1.0);
    let mut page =
        Page { browser, address: serve(unzip(&zip)), width: width as usize, hero_colors };
    keys_move_the_hero(&mut page, hero);
    a_reload_finds_the_save(&mut page);
    a_recording_ends_on_the_native_hash(&mut page, &desk, &built_in_game(), "demo.inputs");

    page.address = serve(unzip(&export(&boots())));
    a_recording_ends_on_the_native_hash(&mut page, &desk, &boots(), "run.inputs");

    desk.ok("new my-game");
    name_art_by_absolute_paths(&desk);
    page.address = serve(unzip(&export("my-game".as_ref())));
    art_named_by_absolute_paths_is_found(&mut page);

    ["1", "2", "3"].iter().for_each(|name| desk.write(&format!("three/{name}.txt"), "P.E\n###"));
    page.address = serve(unzip(&export("three".as_ref())));
    an_older_tab_takes_no_progress_away(&mut page);
    blocked_storage_is_told_of_once(&mut page);
}

fn art_named_by_absolute_paths_is_found(page: &mut Page) {
    page.browser.console().clear();
    page.load("");
    let said = page.browser.console().join("\n");
    assert!(said.contains("\"../far/props.png\" is used") && !said.contains("missing"), "{said}");
}

fn an_older_tab_takes_no_progress_away(page: &mut Page) {
    page.load("?level=1");
    let older = page.browser.open_tab();
    page.load("");
    page.browser.tap("Enter");
    page.frames(60);
    page.browser.key("ArrowRight", true);
    page.until("second level", |page| page.save().contains("at\t2.txt").then_some(()));
    page.browser.key("ArrowRight", false);

    page.browser.switch_to(older);
    page.until("the other tab's save", |page| page.save().contains("at\t2.txt").then_some(()));
    page.browser.evaluate(
        "{ const set = Storage.prototype.setItem;
           Storage.prototype.setItem = function (...item) { window.hasSaved = true; set.apply(this, item) } }",
    );
    // Escape pauses or resumes, and pausing saves.
    page.until("save by the older tab", |page| {
        page.browser.tap("Escape");
        page.frames(5);
        (page.browser.evaluate("window.hasSaved") == true).then_some(())
    });
    let save = page.save();
    let has_best_time = |line: &str| line.starts_with("reached\t1.txt") && !line.ends_with('\t');
    assert!(save.contains("at\t2.txt") && save.lines().any(has_best_time), "{save}");
}

fn keys_move_the_hero(page: &mut Page, hero: Rect) {
    page.load("");
    assert_eq!(page.saved_ticks(), None);
    page.browser.tap("Enter");
    page.until("new game", Page::saved_ticks);
    let is_at_start = |x: &usize| (hero.x..hero.right()).contains(&(*x as i32));
    let start = page.until("hero at the start", |page| page.hero_x().filter(is_at_start));
    page.frames(300);
    page.browser.key("ArrowRight", true);
    page.until("hero further right", |page| page.hero_x().filter(|&x| x > start + 16));
    page.browser.key("ArrowRight", false);
}

/// A new game would count its ticks from 0 again.
fn a_reload_finds_the_save(page: &mut Page) {
    page.load("");
    let before = page.saved_ticks().unwrap();
    assert!(before > 270, "{before} ticks were saved");
    page.browser.tap("Enter");
    page.frames(45);
    page.load("");
    let after = page.saved_ticks().unwrap();
    assert!(after > before, "{before} ticks, then {after}");
}

/// The query that replays `inputs`, and a part of the line that it must log.
fn native_ending(desk: &Desk, project: &Path, inputs: &str) -> (String, String) {
    let demo = std::fs::read(project.join(inputs)).unwrap();
    let printed =
        Ran::of(desk.command("replay --json").arg(project).arg(project.join(inputs))).ok();
    let native: serde_json::Value = serde_json::from_str(printed.lines().last().unwrap()).unwrap();
    let query: String = demo.iter().map(|byte| format!("%{byte:02x}")).collect();
    let ending = format!(
        "after {} ticks; hash {}; vector path wasm",
        native["tick"],
        native["hash"].as_str().unwrap()
    );
    (format!("?replay={query}"), ending)
}

fn a_recording_ends_on_the_native_hash(page: &mut Page, desk: &Desk, project: &Path, inputs: &str) {
    let (query, ending) = native_ending(desk, project, inputs);
    page.browser.console().clear();
    page.load(&query);
    let line = page.until("replay", |page| {
        page.browser.console().iter().find(|line| line.starts_with("replay:")).cloned()
    });
    assert!(line.contains(&ending), "{line}, not {ending}");
}

fn blocked_storage_is_told_of_once(page: &mut Page) {
    page.browser.before_each_page(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})",
    );
    page.browser.console().clear();
    page.load("?level=1");
    page.browser.tap("Escape");
    page.frames(5);
    let said = page.browser.console();
    assert!(matches!(&said[..], [line] if line.contains("not keeping your progress")), "{said:?}");
}

#[test]
fn firefox_plays_to_the_same_hash_and_saves() {
    let desk = Desk::new();
    let Some(export) = exporter(&desk) else { return };
    let Some(mut browser) = Firefox::start(&desk.path("")) else { return };
    let until = |browser: &mut Firefox, expression: &str, wanted: &str| {
        let start = Instant::now();
        while !browser.evaluate(expression).to_string().contains(wanted) {
            assert!(
                start.elapsed().as_secs() < 60,
                "{wanted} is not in {}",
                browser.evaluate(expression)
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    };
    for (project, inputs) in [(built_in_game(), "demo.inputs"), (boots(), "run.inputs")] {
        let mut files = unzip(&export(&project));
        // WebDriver cannot read the console.
        let listener =
            b"said = []; console.log = console.error = (line) => said.push(`${line}`);\n";
        files.get_mut("pixelpond.js").unwrap().splice(..0, *listener);
        let (query, ending) = native_ending(&desk, &project, inputs);
        browser.open(&(serve(files) + &query));
        until(&mut browser, "said", &ending);
        browser.tap(' ');
        until(&mut browser, "Object.values(localStorage)", "journey");
        assert_eq!(browser.evaluate("document.getElementById('message').textContent"), "");
    }
}
