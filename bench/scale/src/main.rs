//! `bench/run scale`: each job beside the same with a tenth of the work.

mod levels;

use bench_harness::{Bench, Side, least_of_three, memory, peak_mib_of, program};
use pixelpond_game::search::{Search, SearchSettings};
use pixelpond_game::{Button, Platformer, Rules, Stage};
use pixelpond_geom::Rect;
use pixelpond_level::{Level, LoadOptions, Memory};
use pixelpond_render::{Content, Frame};

#[global_allocator]
static GAUGE: memory::Gauge = memory::Gauge;

const MOST: f64 = 12.0;

fn main() {
    let bench = Bench::from_args();
    for (name, rows) in levels::CROWDS {
        let case = format!("tick/{name}");
        if bench.wants(&case) {
            let [few, many] = [300, 3000].map(|count| tick(&levels::crowd(rows, count)));
            bench.compare(&case, many, [few.peer("pixelpond").target(1.0 / MOST)]);
        }
        job(&bench, &format!("open/{name}"), 3000, |count| levels::crowd(rows, count), open);
    }
    for (name, count, files) in levels::OTHERS {
        job(&bench, &format!("open/{name}"), count, files, open);
    }
    job(
        &bench,
        "check/crumble",
        300,
        |count| load(&levels::bridge(count)),
        |level| {
            let report = Search::<Platformer>::new(
                level,
                SearchSettings { threads: 1, ..SearchSettings::default() },
            )
            .finish();
            assert!(report.route.is_some());
        },
    );
    if bench.wants("export/ldtk") {
        let [few, many] = [10, 100].map(export);
        report(&bench, "export/ldtk", few, many);
    }
}

fn load(files: &Memory) -> Level {
    Level::load_from(files, levels::NAME, &LoadOptions::default()).expect("it is well formed")
}

/// From the files to a game's first frame.
fn open(files: &Memory) {
    let level = load(files);
    let (game, mut stage) = (Platformer::start(&level), Stage::new(&level));
    stage.snap(&game, 0);
    stage.render_area(
        &game,
        Rect::around(level.spawn(), level.view_size()),
        Content::Everything,
        &mut Frame::new(0, 0),
    );
}

/// Each batch is the same two seconds, in which all is still falling or moving.
fn tick(files: &Memory) -> Side<'static> {
    const TICKS: usize = 120;
    let (start, mut events) = (Platformer::start(&load(files)), Vec::new());
    Side::new(TICKS, move || {
        let mut game = start.clone();
        for _ in 0..TICKS {
            events.clear();
            game.step(&[Button::RIGHT.into()], &mut events);
        }
    })
}

fn job<T>(bench: &Bench, case: &str, count: usize, input: impl Fn(usize) -> T, work: impl Fn(&T)) {
    if bench.wants(case) {
        let inputs = [count / 10, count].map(input);
        // The engine's own art is made once, by the first.
        work(&inputs[0]);
        let [few, many] =
            inputs.map(|it| (least_of_three(|| work(&it)).0, Some(memory::peak_mib(|| work(&it)))));
        report(bench, case, few, many);
    }
}

fn export(count: usize) -> (f64, Option<f64>) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let run = |line: &str| peak_mib_of(program().args(line.split(' ')).current_dir(folder.path()));
    run("new game --ldtk");
    levels::lengthen(&folder.path().join("game"), count);
    least_of_three(|| run("export game -o dist --force"))
}

/// Each size has its nanoseconds, and its MiB at the peak.
fn report(bench: &Bench, case: &str, few: (f64, Option<f64>), many: (f64, Option<f64>)) {
    bench.row(case, "pixelpond", many.0, few.0, Some(1.0 / MOST));
    if let Some((few, many)) = few.1.zip(many.1) {
        let verdict = if many <= few * MOST { "met" } else { "MISSED" };
        bench.note(&format!(
            "  memory: {many:.1} MiB, {:.1}x that of a tenth ({MOST}x {verdict})",
            many / few
        ));
    }
}
