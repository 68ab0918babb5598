//! The page's Python as a [`Machine`].
//!
//! It runs in the same thread as the engine, so it cannot wait at a prompt while the engine thinks. Each line is
//! therefore sent as a whole game from the start, which the harness plays the same way every time.

use std::io;
use std::sync::atomic::{AtomicU32, Ordering};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use crate::course::playtest::{Caps, End, File, Interpreter, Machine, Process};

const CAPS: Caps = Caps { seconds: 5, memory_mib: 1_024, output_kib: 256 };
const SECONDS_FOR_A_PLAYTEST: f64 = 120.0;

/// What the web editor's page supplies.
#[derive(Clone, Copy, Debug)]
pub struct EditorHost {
    /// Gives `web/src/python/driver.py` one message, and returns its answer. `None` where Python has broken down.
    pub python: fn(&str) -> Option<String>,
    /// A clock.
    pub seconds: fn() -> f64,
}

impl Machine for EditorHost {
    fn caps(&self) -> Caps {
        CAPS
    }

    fn start_python(&self, files: &[File]) -> io::Result<Box<dyn Interpreter + '_>> {
        static STARTED: AtomicU32 = AtomicU32::new(0);
        let files = files.iter().map(|file| (file.path.clone(), Value::from(BASE64_STANDARD.encode(&file.bytes))));
        let opening = json!({"id": STARTED.fetch_add(1, Ordering::Relaxed), "files": files.collect::<Value>()});
        Ok(Box::new(Python { host: *self, message: opening, typed: Vec::new() }))
    }

    fn start_command(&self) -> io::Result<Box<dyn Process + '_>> {
        Err(io::Error::other("a page can run only Python"))
    }

    fn timer(&self) -> Box<dyn Fn() -> bool> {
        let (clock, end) = (self.seconds, (self.seconds)() + SECONDS_FOR_A_PLAYTEST);
        Box::new(move || clock() > end)
    }
}

struct Python {
    host: EditorHost,
    /// What the next `receive` sends.
    message: Value,
    typed: Vec<Value>,
}

impl Interpreter for Python {
    fn send(&mut self, line: &str) {
        let mut request: Value = serde_json::from_str(line).unwrap_or_default();
        if let Some(lines) = request["replay"].as_array() {
            self.typed.clone_from(lines);
        } else if let Some(line) = request.get("type") {
            self.typed.push(line.clone());
            request = json!({"replay": self.typed, "comparisons": false});
        } else {
            self.message["settings"] = request;
            return;
        }
        self.message["request"] = request;
    }

    fn receive(&mut self) -> Result<String, End> {
        let next = json!({"id": self.message["id"]});
        let answer = (self.host.python)(&std::mem::replace(&mut self.message, next).to_string());
        answer.ok_or_else(|| End::Unsupported("the browser's Python stopped working".into()))
    }
}
