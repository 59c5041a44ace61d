//! A private X display for tests of the real window.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::skip;

/// A running Xvfb of 1920×1200 pixels. Dropping it stops the server.
#[derive(Debug)]
pub struct Xvfb {
    server: Child,
    display: String,
}

impl Xvfb {
    /// Starts a server on a free display, or [`skip`]s if Xvfb or xdotool is missing.
    pub fn start() -> Option<Self> {
        if Command::new("xdotool").arg("version").output().is_err() {
            return skip("xdotool is not installed");
        }
        let arguments = "-displayfd 1 -screen 0 1920x1200x24 -nolisten tcp -noreset".split(' ');
        let started = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = started.ok().or_else(|| skip("Xvfb is not installed"))?;
        let mut number = String::new();
        let said = server.stdout.as_mut().map(|out| BufReader::new(out).read_line(&mut number));
        let xvfb = Self { server, display: format!(":{}", number.trim()) };
        if matches!(said, Some(Ok(1..))) { Some(xvfb) } else { skip("Xvfb did not start") }
    }

    /// The value for `DISPLAY`.
    pub fn display(&self) -> &str {
        &self.display
    }

    /// A command that will show its windows here.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Runs xdotool here, and gives what it printed.
    pub fn xdotool(&self, arguments: &[&str]) -> String {
        let output = self.command("xdotool").args(arguments).output().expect("xdotool runs");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        // Asked politely, the server removes its socket.
        let asked = Command::new("kill").arg(self.server.id().to_string()).status();
        if !asked.is_ok_and(|status| status.success()) {
            let _ = self.server.kill();
        }
        let _ = self.server.wait();
    }
}
