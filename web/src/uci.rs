//! The UCI conversation.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use rokade::uci::hosted::{self, Input, Server};
use wasm_bindgen::prelude::*;

use crate::job::Job;

#[wasm_bindgen(raw_module = "../engine/uci.ts")]
extern "C" {
    fn deliver(conversation: u32, lines: &str);
}

/// The way to the listener of the conversation with this number.
struct Output(u32);

impl Write for Output {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        deliver(self.0, &String::from_utf8_lossy(lines));
        Ok(lines.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The lines of UCI that a command line's arguments stand for, if the first is a command.
#[wasm_bindgen]
pub fn script(words: Vec<String>) -> Option<String> {
    rokade::uci::script(&words)
}

/// An engine, and the commands that wait for it.
#[wasm_bindgen]
pub struct Conversation {
    input: Input,
    server: Rc<RefCell<Server>>,
}

#[wasm_bindgen]
impl Conversation {
    /// A conversation whose answers are delivered with this `number`.
    #[wasm_bindgen(constructor)]
    pub fn new(number: u32) -> Result<Self, JsError> {
        let (input, server) = hosted::open(Output(number))?;
        Ok(Self { input, server: Rc::new(RefCell::new(server)) })
    }

    /// Takes whole lines, and returns `false` at `quit`.
    pub fn receive(&self, lines: &[u8]) -> bool {
        self.input.receive(lines)
    }

    /// Whether more lines are welcome before the engine has caught up.
    pub fn has_room(&self) -> bool {
        self.input.has_room()
    }

    /// No more lines will come.
    pub fn close(&self) {
        self.input.close();
    }

    /// The job of carrying out the commands that are waiting.
    pub fn catch_up(&self) -> Job {
        let server = Rc::clone(&self.server);
        Job::new(move || {
            server.borrow_mut().catch_up();
            Ok(())
        })
    }
}
