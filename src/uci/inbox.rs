//! Where lines of input arrive.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use vampirc_uci::UciMessage;

use super::command::{Command, Subject};
use super::console::Console;
use super::options::UciSetting;
use super::parser;
use super::queue::CommandQueue;
use super::reader::InputLine;
use super::session::Session;
use crate::engine::Engine;

/// The side of a conversation that never waits for a search.
#[derive(Clone)]
pub struct Inbox {
    pub queue: Arc<CommandQueue>,
    console: Arc<Console>,
}

impl Inbox {
    /// An inbox, and the session that serves it. It fails only if the engine cannot start.
    pub fn with_session(output: impl Write + Send + 'static) -> io::Result<(Self, Session)> {
        let queue = Arc::new(CommandQueue::default());
        let console = Arc::new(Console::new(output, {
            let queue = Arc::clone(&queue);
            move || queue.quit()
        }));
        let session = Session::new(Engine::new()?, Arc::clone(&queue), Arc::clone(&console));
        Ok((Self { queue, console }, session))
    }

    /// Acts on a command that cannot wait, and queues any other. It breaks at `quit`.
    pub fn receive(&self, line: &InputLine) -> ControlFlow<()> {
        let (Self { queue, console }, bytes) = (self, line.text.len());
        console.received(&line.text);
        match parser::parse(line) {
            Command::Quit => {
                queue.quit();
                return Break(());
            }
            Command::Stop => queue.stop(),
            Command::PonderHit => queue.ponder_hit(),
            Command::IsReady if queue.try_queue_ready() => {}
            Command::IsReady => console.send(UciMessage::ReadyOk),
            // The log is opened here and not in the session, or it would miss the lines that are
            // read in between.
            Command::SetOption { name, value }
                if let Ok(UciSetting::LogFile(path)) = UciSetting::parse(&name, &value) =>
            {
                if let Err(cause) = console.set_log(path.as_deref()) {
                    queue.push(Command::Refused { subject: Subject::Other, cause }, bytes);
                }
            }
            command => queue.push(command, bytes),
        }
        Continue(())
    }
}
