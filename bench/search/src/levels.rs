//! The most memory that `pixelpond check` holds for a project of 300 levels, beside one of 3.

use std::fs;

use bench_harness::{Bench, peak_mib_of, program};

pub fn run(bench: &Bench) {
    if bench.wants("memory/300-levels")
        && let Some((few, many)) = peak_mib(3).zip(peak_mib(300))
    {
        bench.note(&format!(
            "memory/300-levels: {many:.0} MiB at the peak, against {few:.0} MiB for 3"
        ));
    }
}

fn peak_mib(levels: usize) -> Option<f64> {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let text =
        format!("{}P.E\n{}\n", format!("{}\n", "..#.-".repeat(40)).repeat(38), "#".repeat(200));
    (0..levels)
        .try_for_each(|it| fs::write(folder.path().join(format!("{it:03}.txt")), &text))
        .expect("it can be written");
    peak_mib_of(program().args(["check", "--quick"]).arg(folder.path()))
}
