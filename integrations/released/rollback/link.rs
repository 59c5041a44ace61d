//! A session with one other player, over UDP.

use std::error::Error;
use std::io::ErrorKind;
use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use ggrs::{DesyncDetection, Message, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder};

use crate::game::Leapfrog;
use crate::rollback::Netplay;

pub type Session = P2PSession<Netplay<Leapfrog>>;

/// Plays as `player`, 0 or 1, against `peer`. With no peer, both players are local.
pub fn session(
    link: Option<(UdpSocket, SocketAddr)>,
    player: usize,
    delay: usize,
) -> Result<Session, Box<dyn Error>> {
    let (socket, peer) = link.unzip();
    socket.iter().try_for_each(|socket| socket.set_nonblocking(true))?;
    let session = SessionBuilder::new()
        .with_input_delay(delay)
        .with_desync_detection_mode(DesyncDetection::On { interval: 30 })
        .with_disconnect_timeout(Duration::from_secs(15))
        .add_player(PlayerType::Local, player)?
        .add_player(peer.map_or(PlayerType::Local, PlayerType::Remote), 1 - player)?
        .start_p2p_session(Socket(socket))?;
    Ok(session)
}

/// ggrs's own socket listens on every network. This one listens only where it is told to.
struct Socket(Option<UdpSocket>);

impl NonBlockingSocket<SocketAddr> for Socket {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        if let (Some(socket), Ok(bytes)) = (&self.0, bincode::serialize(message)) {
            // ggrs sends a lost packet again.
            let _ = socket.send_to(&bytes, address);
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut messages, mut buffer) = (Vec::new(), [0; 4096]);
        while let Some(socket) = &self.0 {
            match socket.recv_from(&mut buffer) {
                Ok((length, from)) => {
                    messages.extend(bincode::deserialize(&buffer[..length]).map(|it| (from, it)));
                }
                // Windows says this when the other player has not started yet.
                Err(error) if error.kind() == ErrorKind::ConnectionReset => {}
                Err(_) => break,
            }
        }
        messages
    }
}
