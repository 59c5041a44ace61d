//! ggrs's sync test, and a match between two processes on this machine.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use ggrs::{GgrsRequest, SessionBuilder};
use pixelpond::{Event, Level, Rng, Rules, StableHash, Status, stable_hash};

use super::game::{Leapfrog, arena};
use super::rollback::Netplay;
use super::*;

const MATCH_TICKS: usize = 2000;
/// Tells a copy of this test program which player to be.
const PLAYER: &str = "LEAPFROG_TEST_PLAYER";

/// A player's buttons for each tick: any of the first five, changed about every twelve ticks.
fn random_inputs(player: usize) -> impl Iterator<Item = u32> {
    let (mut rng, mut held) = (Rng::new(player as u64), 0);
    std::iter::repeat_with(move || {
        if rng.chance(1, 12) {
            held = rng.range(0..32) as u32;
        }
        held
    })
}

fn played_straight(ticks: usize) -> Leapfrog {
    let mut game = Leapfrog::start(&arena());
    for (one, two) in random_inputs(0).zip(random_inputs(1)).take(ticks) {
        game.step(&[one, two].map(Controls::from_bits), &mut Vec::new());
    }
    game
}

/// Plays with a rollback of seven ticks at every tick, and gives how many ticks were shown too.
fn sync_test<R: Rules>(ticks: usize) -> Result<(Timeline<R>, usize), GgrsError> {
    let mut session =
        SessionBuilder::<Netplay<R>>::new().with_check_distance(7).start_synctest_session()?;
    let (mut timeline, mut shown) = (Timeline::new(&arena()), 0);
    for (one, two) in random_inputs(0).zip(random_inputs(1)).take(ticks) {
        session.add_local_input(0, one)?;
        session.add_local_input(1, two)?;
        timeline.serve(session.advance_frame()?, |_, _| shown += 1);
    }
    Ok((timeline, shown))
}

#[test]
fn the_sync_test_passes_over_ten_thousand_ticks() {
    let (timeline, shown) = sync_test::<Leapfrog>(10_000).unwrap();
    assert!(timeline.rollbacks > 9_900, "{} rollbacks", timeline.rollbacks);
    assert!(timeline.game.scores.iter().sum::<u32>() > 0, "the inputs should reach a gem");
    assert_eq!(
        (shown, timeline.game.stable_hash()),
        (10_000, played_straight(10_000).stable_hash())
    );
}

#[test]
fn the_sync_test_fails_for_rules_that_keep_state_outside_themselves() {
    use std::sync::atomic::{AtomicU32, Ordering};
    static STEPS: AtomicU32 = AtomicU32::new(0);

    #[derive(Clone)]
    struct Leaky {
        steps: u32,
    }
    stable_hash!(Leaky { steps });

    impl Rules for Leaky {
        fn start(_: &Level) -> Self {
            Self { steps: 0 }
        }
        fn step(&mut self, _: &[Controls], _: &mut Vec<Event>) {
            self.steps = STEPS.fetch_add(1, Ordering::Relaxed);
        }
        fn status(&self) -> Status {
            Status::new(pixelpond::Rect::default())
        }
        fn draw(&self, _: &mut Stage) {}
    }
    assert!(matches!(sync_test::<Leaky>(100), Err(GgrsError::MismatchedChecksum { .. })));
}

#[test]
fn two_processes_end_on_the_same_hash() {
    if let Ok(player) = std::env::var(PLAYER) {
        return be_player(player.parse().unwrap());
    }
    let mut players = ["0", "1"].map(|player| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["two_processes_end_on_the_same_hash", "--nocapture"]).env(PLAYER, player);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
    });
    let mut outputs =
        players.each_mut().map(|it| BufReader::new(it.stdout.take().unwrap()).lines());
    let mut hear = |word: &str| {
        outputs.each_mut().map(|lines| {
            let said = lines.find_map(|line| Some(line.ok()?.split_once(word)?.1.to_owned()));
            said.unwrap_or_else(|| panic!("a player ended before it gave its {word}"))
        })
    };
    for (player, address) in players.iter_mut().zip(hear("address ").iter().rev()) {
        writeln!(player.stdin.as_ref().unwrap(), "{address}").unwrap();
    }
    let (hashes, rollbacks) = (hear("hash "), hear("rollbacks "));
    // Waiting closes a player's input, which is its sign to leave.
    assert!(players.map(|mut player| player.wait().unwrap().success()) == [true; 2]);
    println!("hashes {hashes:?} after {rollbacks:?} rollbacks");
    assert_eq!(hashes, [(); 2].map(|()| played_straight(MATCH_TICKS).stable_hash().to_string()));
    assert!(rollbacks.iter().any(|count| count != "0"));
}

/// Plays as fast as it can with no input delay, so that it guesses wrong and rolls back often.
fn be_player(player: usize) {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    println!("address {}", socket.local_addr().unwrap());
    let peer = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
    let mut session = link::session(Some((socket, peer)), player, 0).unwrap();
    let (mut timeline, mut hash) = (Timeline::<Leapfrog>::new(&arena()), None);
    // A little past the end, where no rollback can reach it any more.
    let inputs: Vec<_> = random_inputs(player).take(MATCH_TICKS + 20).collect();
    let deadline = Instant::now() + Duration::from_secs(90);
    let wait = |session: &mut Session| {
        assert!(Instant::now() < deadline, "the match took too long");
        std::thread::sleep(Duration::from_millis(1));
        session.poll_remote_clients();
        for event in session.events() {
            assert!(!matches!(
                event,
                GgrsEvent::DesyncDetected { .. } | GgrsEvent::Disconnected { .. }
            ));
        }
    };
    while let Some(&input) = inputs.get(timeline.tick as usize) {
        let before = timeline.tick;
        if session.current_state() == SessionState::Running {
            session.add_local_input(player, input).unwrap();
            for request in session.advance_frame().unwrap() {
                let steps = matches!(request, GgrsRequest::AdvanceFrame { .. });
                timeline.serve(vec![request], |_, _| {});
                if steps && timeline.tick as usize == MATCH_TICKS {
                    hash = Some(timeline.game.stable_hash());
                }
            }
        }
        if timeline.tick == before {
            wait(&mut session);
        }
    }
    println!("hash {}\nrollbacks {}", hash.unwrap(), timeline.rollbacks);
    // The other player may still need a packet sent again.
    let released = std::thread::spawn(|| std::io::stdin().lines().count());
    while !released.is_finished() {
        wait(&mut session);
    }
}
