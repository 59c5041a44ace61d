//! Two players over the network, with rollback. `rollback.rs` is the part to copy.

mod game;
mod link;
mod rollback;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::net::UdpSocket;
use std::process::ExitCode;

use ggrs::{GgrsError, GgrsEvent, SessionState};
use macroquad::prelude::*;
use pixelpond::{Button, Controls, Frame, Stage};

use self::link::Session;
use self::rollback::Timeline;

const USAGE: &str = "With no arguments, two play on one keyboard: WASD and the arrow keys.
Over a network, give your player's number, your address and the other player's:
  1 127.0.0.1:7001 127.0.0.1:7002
  2 127.0.0.1:7002 127.0.0.1:7001";
const TICK: f32 = 1.0 / 60.0;
const KEYS: [[KeyCode; 4]; 2] = [
    [KeyCode::A, KeyCode::D, KeyCode::S, KeyCode::W],
    [KeyCode::Left, KeyCode::Right, KeyCode::Down, KeyCode::Up],
];

fn main() -> ExitCode {
    match connect(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(session) => {
            let window_title = "Leapfrog".into();
            let window =
                Conf { window_title, window_width: 1152, window_height: 672, ..Default::default() };
            macroquad::Window::from_config(window, play(session));
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}\n{USAGE}");
            ExitCode::FAILURE
        }
    }
}

fn connect(arguments: &[String]) -> Result<Session, Box<dyn Error>> {
    match arguments {
        [] => link::session(None, 0, 0),
        [player, here, there] if player == "1" || player == "2" => {
            let peer = there.parse().map_err(|error| format!("{there:?}: {error}"))?;
            let socket = UdpSocket::bind(here).map_err(|error| format!("{here:?}: {error}"))?;
            link::session(Some((socket, peer)), usize::from(player == "2"), 2)
        }
        _ => Err("These arguments do not name a player and two addresses.".into()),
    }
}

fn held(keys: &[[KeyCode; 4]]) -> Controls {
    let buttons =
        [Button::LEFT.into(), Button::RIGHT.into(), Button::DOWN.into(), Button::JUMP | Button::UP];
    let pairs = keys.iter().flat_map(|keys| keys.iter().zip(buttons));
    let down = pairs.filter(|(key, _)| is_key_down(**key));
    Controls::from_bits(down.fold(0, |bits, (_, controls)| bits | controls.to_bits()))
}

fn tick(
    session: &mut Session,
    timeline: &mut Timeline<game::Leapfrog>,
    stage: &mut Stage,
) -> Result<(), GgrsError> {
    let locals = session.local_player_handles();
    for &player in &locals {
        let keys = if locals.len() == 1 { &KEYS } else { &KEYS[player..=player] };
        session.add_local_input(player, held(keys).to_bits())?;
    }
    timeline.serve(session.advance_frame()?, |game, events| stage.tick(game, events));
    Ok(())
}

async fn play(mut session: Session) {
    let level = game::arena();
    let (mut timeline, mut stage) = (Timeline::new(&level), Stage::new(&level));
    let (mut frame, mut owed, mut problem) = (Frame::new(0, 0), 0.0, None);
    stage.snap(&timeline.game, 0);
    stage.render(&timeline.game, &mut frame);
    let texture =
        Texture2D::from_rgba8(frame.size().w as u16, frame.size().h as u16, frame.pixels());
    texture.set_filter(FilterMode::Nearest);

    while !is_key_pressed(KeyCode::Escape) {
        session.poll_remote_clients();
        for event in session.events() {
            match event {
                GgrsEvent::Disconnected { .. } => {
                    problem = Some("The other player has left".to_owned())
                }
                GgrsEvent::DesyncDetected { frame, .. } => {
                    problem = Some(format!("The games differ at tick {frame}"))
                }
                _ => {}
            }
        }
        // Whoever is ahead slows down a little, so that both roll back equally far.
        let pace = if session.frames_ahead() > 0 { 0.9 } else { 1.0 };
        let is_running = session.current_state() == SessionState::Running;
        owed += if is_running { get_frame_time().min(0.1) * pace } else { 0.0 };
        while owed >= TICK {
            owed -= TICK;
            if let Err(error) = tick(&mut session, &mut timeline, &mut stage) {
                problem = Some(error.to_string());
            }
        }

        stage.render(&timeline.game, &mut frame);
        let news = match is_running {
            true => problem.clone().unwrap_or_else(|| format!("{} rollbacks", timeline.rollbacks)),
            false => "Waiting for the other player".to_owned(),
        };
        let style = pixelpond::render::TextStyle {
            centered: true,
            ..Stage::text_style(pixelpond::Color::WHITE)
        };
        frame.text(&news, (frame.size().w / 2, 6), style);
        show(&frame, &texture);
        next_frame().await;
    }
}

/// Enlarges the frame by a whole number, in the middle of the window.
fn show(frame: &Frame, texture: &Texture2D) {
    texture.update_from_bytes(frame.size().w as u32, frame.size().h as u32, frame.pixels());
    let screen = vec2(screen_width(), screen_height());
    let size = texture.size() * (screen / texture.size()).min_element().floor().max(1.0);
    let at = ((screen - size) / 2.0).floor();
    draw_texture_ex(
        texture,
        at.x,
        at.y,
        WHITE,
        DrawTextureParams { dest_size: Some(size), ..Default::default() },
    );
}
