//! Builds for wasm32, serves a page on the loopback address, and drives headless Chromium.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use crate::skip;

/// A cargo that has the wasm32 target: `PIXELPOND_WASM_CARGO`, or else our own, or else a skip.
pub fn wasm_cargo() -> Option<Command> {
    let chosen = std::env::var_os("PIXELPOND_WASM_CARGO").filter(|path| !path.is_empty());
    let cargo = PathBuf::from(chosen.unwrap_or(env!("CARGO").into()));
    let rustc = cargo.with_file_name(format!("rustc{}", std::env::consts::EXE_SUFFIX));
    let asked = ["--print", "target-libdir", "--target", "wasm32-unknown-unknown"];
    let answer = Command::new(&rustc).args(asked).output().map(|output| output.stdout);
    if !Path::new(String::from_utf8_lossy(&answer.unwrap_or_default()).trim()).is_dir() {
        return skip("the wasm32 target is missing (see PIXELPOND_WASM_CARGO)");
    }
    let mut command = Command::new(cargo);
    command.env("RUSTC", rustc);
    Some(command)
}

/// Serves `files` by name until the test program ends, and gives the address of `index.html`.
pub fn serve(files: impl IntoIterator<Item = (impl Into<String>, Vec<u8>)>) -> String {
    let files: HashMap<String, _> =
        files.into_iter().map(|(name, bytes)| (name.into(), bytes)).collect();
    serve_with(move |name| files.get(name).cloned())
}

/// As [`serve`], for files that may change.
pub fn serve_with(files: impl Fn(&str) -> Option<Vec<u8>> + Send + Sync + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").expect("a loopback port is free");
    let address = format!("http://{}/index.html", listener.local_addr().expect("it is bound"));
    std::thread::spawn(move || {
        std::thread::scope(|scope| {
            // The browser opens connections that it may never use, so each needs a thread.
            for stream in listener.incoming().flatten() {
                scope.spawn(|| respond(stream, &files));
            }
        });
    });
    address
}

fn respond(mut stream: TcpStream, files: &impl Fn(&str) -> Option<Vec<u8>>) -> std::io::Result<()> {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let request: String = lines.take_while(|line| !line.is_empty()).collect();
    let name = request.split([' ', '?']).nth(1).unwrap_or_default().trim_start_matches('/');
    let (status, body) = files(name).map_or(("404 Not Found", Vec::new()), |body| ("200 OK", body));
    // As a host that has browsers keep all but the page itself.
    let kept = if name.ends_with(".html") { "no-cache" } else { "max-age=86400" };
    write!(
        stream,
        "HTTP/1.0 {status}\r\nCache-Control: {kept}\r\nContent-Length: {}\r\n\r\n",
        body.len()
    )?;
    stream.write_all(&body)
}

/// A tab that is open and not being driven.
#[derive(Debug)]
pub struct Tab(Option<String>);

/// A headless Chromium, driven a tab at a time over the DevTools protocol. Dropping it ends the browser.
#[derive(Debug)]
pub struct Chromium {
    process: Child,
    messages: Receiver<Value>,
    session: Option<String>,
    last_id: u64,
    console: Vec<String>,
}

impl Chromium {
    /// Starts `PIXELPOND_CHROMIUM` or `chromium` with an empty `profile` folder, or skips.
    pub fn start(profile: &Path) -> Option<Self> {
        let program = std::env::var_os("PIXELPOND_CHROMIUM").unwrap_or("chromium".into());
        if cfg!(windows) {
            return skip("driving chromium needs a Unix shell");
        }
        if Command::new(&program).arg("--version").output().is_err() {
            return skip("chromium is not installed");
        }
        // The protocol runs on descriptors 3 and 4. Chromium's sandbox refuses to run as root.
        let script = r#"[ "$(id -u)" = 0 ] && set -- "$@" --no-sandbox
            exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;
        let flags = "--headless --disable-gpu --disable-quic --no-first-run --mute-audio \
            --disable-background-networking --disable-component-update --disable-sync \
            --remote-debugging-pipe";
        let mut command = Command::new("sh");
        command.args(["-c", script]).arg(program).args(flags.split(' '));
        command.arg(format!("--user-data-dir={}", profile.display())).arg("about:blank");
        let mut process =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("sh runs");
        let output = BufReader::new(process.stdout.take().expect("it is piped"));
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            let mut parsed =
                output.split(0).map_while(|bytes| serde_json::from_slice(&bytes.ok()?).ok());
            parsed.try_for_each(|message| sender.send(message))
        });
        let mut browser =
            Self { process, messages, session: None, last_id: 0, console: Vec::new() };
        browser.open_tab();
        Some(browser)
    }

    /// Opens a blank tab and drives that from now on. Gives the tab that it has left.
    pub fn open_tab(&mut self) -> Tab {
        let left = Tab(self.session.take());
        let tab = self.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached = self
            .call("Target.attachToTarget", json!({"targetId": tab["targetId"], "flatten": true}));
        self.session = attached["sessionId"].as_str().map(str::to_owned);
        self.call("Runtime.enable", json!({}));
        self.call("Page.enable", json!({}));
        left
    }

    /// Brings `tab` to the front, and drives it from now on.
    pub fn switch_to(&mut self, tab: Tab) {
        self.session = tab.0;
        self.call("Page.bringToFront", json!({}));
    }

    /// Calls a method of the DevTools protocol, and gives its result.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut call = json!({"id": self.last_id, "method": method, "params": params});
        if let Some(session) = &self.session {
            call["sessionId"] = session.as_str().into();
        }
        let input = self.process.stdin.as_mut().expect("it is piped");
        input.write_all(format!("{call}\0").as_bytes()).expect("the browser is running");
        loop {
            let mut message = self.messages.recv_timeout(Duration::from_secs(120)).expect(method);
            if message["id"] == self.last_id {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.note(&message);
        }
    }

    fn note(&mut self, event: &Value) {
        if event["method"] == "Runtime.consoleAPICalled" {
            let first = &event["params"]["args"][0];
            let text = first["value"].as_str().or(first["description"].as_str());
            self.console.push(text.unwrap_or_default().to_owned());
        }
        assert!(event["method"] != "Runtime.exceptionThrown", "the page threw {event}");
    }

    /// The lines that the page has logged and the caller has not removed.
    pub fn console(&mut self) -> &mut Vec<String> {
        while let Ok(event) = self.messages.try_recv() {
            self.note(&event);
        }
        &mut self.console
    }

    /// Starts to load a page.
    pub fn open(&mut self, address: &str) {
        self.call("Page.navigate", json!({"url": address}));
    }

    /// Runs `script` at the start of each page that is loaded from now on.
    pub fn before_each_page(&mut self, script: &str) {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": script}));
    }

    /// The value of a JavaScript expression, awaited if it is a promise.
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut answer = self.call("Runtime.evaluate", params);
        assert!(answer["exceptionDetails"].is_null(), "{answer}");
        answer["result"]["value"].take()
    }

    /// Gives the page a size in CSS pixels, and a number of real pixels to each of them.
    pub fn resize(&mut self, width: u32, height: u32, density: f64) {
        let params = json!({"width": width, "height": height, "deviceScaleFactor": density, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", params);
    }

    /// As [`resize`](Self::resize), for a phone with a touch screen and no mouse.
    pub fn become_phone(&mut self, width: u32, height: u32, density: f64) {
        let params =
            json!({"width": width, "height": height, "deviceScaleFactor": density, "mobile": true});
        self.call("Emulation.setDeviceMetricsOverride", params);
        self.call(
            "Emulation.setTouchEmulationEnabled",
            json!({"enabled": true, "maxTouchPoints": 10}),
        );
    }

    /// Sends `touchStart`, `touchMove` or `touchEnd` for the finger `id`, at a CSS pixel.
    pub fn finger(&mut self, kind: &str, id: usize, [x, y]: [f64; 2]) {
        self.call(
            "Input.dispatchTouchEvent",
            json!({"type": kind, "touchPoints": [{"id": id, "x": x, "y": y}]}),
        );
    }

    /// Presses or releases the key with this `code`, such as `ArrowRight` or `KeyZ`.
    pub fn key(&mut self, code: &str, down: bool) {
        let kind = if down { "keyDown" } else { "keyUp" };
        self.call("Input.dispatchKeyEvent", json!({"type": kind, "code": code, "key": code}));
    }

    /// Presses and releases a key.
    pub fn tap(&mut self, code: &str) {
        self.key(code, true);
        self.key(code, false);
    }

    /// What the tab shows, row after row, as `0xRRGGBB`.
    pub fn screenshot(&mut self) -> Vec<u32> {
        let png = self.call("Page.captureScreenshot", json!({}))["data"].take();
        let pixels = self.evaluate(&format!(
            "createImageBitmap(new Blob([Uint8Array.from(atob({png}), (c) => c.charCodeAt(0))])).then((image) => {{
                const painter = new OffscreenCanvas(image.width, image.height).getContext('2d');
                painter.drawImage(image, 0, 0);
                return new Uint32Array(painter.getImageData(0, 0, image.width, image.height).data.buffer).join();
            }})"
        ));
        let numbers = pixels.as_str().unwrap_or_default().split(',').flat_map(str::parse::<u32>);
        numbers.map(|abgr| abgr.swap_bytes() >> 8).collect()
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // It closes, with all of its processes, when its pipe does.
        drop(self.process.stdin.take());
        for _ in 0..100 {
            if !matches!(self.process.try_wait(), Ok(None)) {
                return;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
