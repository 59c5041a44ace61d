//! `bench/run python`: builds the package, and has `cases.py` time each side in turns.

use std::cell::RefCell;

use bench_harness::{Bench, Script, Side, python};

const HERE: &str = env!("CARGO_MANIFEST_DIR");

fn main() {
    let mut pip = python();
    pip.args("-m pip install --quiet --disable-pip-version-check --force-reinstall".split(' '));
    let installed = pip.arg(format!("{HERE}/../../python")).stdout(std::io::stderr()).status();
    assert!(installed.is_ok_and(|status| status.success()), "the package could not be installed");

    let (bench, script) =
        (Bench::from_args(), RefCell::new(Script::start(&format!("{HERE}/cases.py"))));
    let listing = script.borrow_mut().ask("list");
    // Each is its name, the calls in a batch, and then a name and a target for each peer.
    for case in listing.split(';').map(|case| Vec::from_iter(case.split(' '))) {
        let [name, calls, ref peers @ ..] = case[..] else { panic!("{case:?} is no case") };
        let side = |who: &str| {
            let (question, script) = (format!("{name} {who}"), &script);
            Side::self_timed(calls.parse().expect(name), move |batches| {
                script.borrow_mut().time(&format!("{question} {batches}"))
            })
        };
        let peers = peers
            .chunks(2)
            .map(|peer| side(peer[0]).peer(peer[0]).target(peer[1].parse::<f64>().ok()));
        bench.compare(name, side("pixelpond"), peers.collect::<Vec<_>>());
    }
}
