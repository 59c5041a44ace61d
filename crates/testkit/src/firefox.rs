//! Drives headless Firefox through geckodriver.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::skip;

/// A headless Firefox with one tab. Dropping it ends the browser.
#[derive(Debug)]
pub struct Firefox {
    driver: Child,
    address: String,
    /// The start of the path of each command.
    session: String,
}

impl Firefox {
    /// Starts `geckodriver`, with the browser's profile in the folder `scratch`, or skips.
    pub fn start(scratch: &Path) -> Option<Self> {
        if ["geckodriver", "firefox"]
            .iter()
            .any(|it| Command::new(it).arg("--version").output().is_err())
        {
            return skip("firefox or geckodriver is not installed");
        }
        let mut driver = Command::new("geckodriver");
        driver.args(["--port=0", "--websocket-port=0", "--profile-root"]).arg(scratch);
        let mut driver =
            driver.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("it has just run");
        let mut lines = BufReader::new(driver.stdout.take().expect("it is piped"))
            .lines()
            .map_while(Result::ok);
        let address = lines.find_map(|line| Some(line.split_once("Listening on ")?.1.to_owned()));
        std::thread::spawn(|| lines.for_each(drop));
        let mut browser = Self {
            driver,
            address: address.expect("geckodriver listens"),
            session: "/session".to_owned(),
        };
        let wishes = json!({"capabilities": {"alwaysMatch": {"moz:firefoxOptions": {"args": ["-headless"]}}}});
        let session = browser.post("", &wishes)["sessionId"].take();
        browser.session += &format!("/{}", session.as_str().expect("a session has an id"));
        Some(browser)
    }

    fn request(&self, method: &str, path: &str, body: &str) -> std::io::Result<Value> {
        let (Self { address, session, .. }, length) = (self, body.len());
        let mut stream = TcpStream::connect(address)?;
        stream.set_read_timeout(Some(Duration::from_secs(120)))?;
        write!(
            stream,
            "{method} {session}{path} HTTP/1.0\r\nHost: {address}\r\nContent-Length: {length}\r\n\r\n{body}"
        )?;
        let mut answer = String::new();
        stream.read_to_string(&mut answer)?;
        Ok(serde_json::from_str(answer.split_once("\r\n\r\n").unwrap_or_default().1)?)
    }

    fn post(&mut self, path: &str, body: &Value) -> Value {
        let answer = self.request("POST", path, &body.to_string()).expect(path)["value"].take();
        assert!(answer.get("error").is_none(), "{path}: {answer}");
        answer
    }

    /// Loads a page.
    pub fn open(&mut self, address: &str) {
        self.post("/url", &json!({"url": address}));
    }

    /// The value of a JavaScript expression.
    pub fn evaluate(&mut self, expression: &str) -> Value {
        self.post("/execute/sync", &json!({"script": format!("return {expression}"), "args": []}))
    }

    /// Presses and releases the key that types `letter`.
    pub fn tap(&mut self, letter: char) {
        let steps = ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": letter}));
        self.post(
            "/actions",
            &json!({"actions": [{"type": "key", "id": "keys", "actions": steps}]}),
        );
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        let _ = self.request("DELETE", "", "");
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
