//! The Universal Chess Interface (UCI): text in, text out.
//!
//! One thread reads lines and does nothing slow. It passes them through the command queue to the
//! session, which carries them out in order and waits for each search.

mod command;
mod console;
#[cfg(any(test, feature = "fuzz"))]
pub(crate) mod fuzz;
mod normaliser;
mod openbench;
mod output;
mod parser;
mod position;
mod queue;
mod reader;
mod request;
mod session;
mod stdio;
mod words;

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::thread;

use vampirc_uci::UciMessage;

use self::command::{Command, Subject};
use self::console::Console;
use self::queue::CommandQueue;
use self::session::Session;
pub use self::stdio::{script, serve_input, serve_script};
use crate::engine::{Engine, Setting};
use crate::os::OnExit;

/// Serves a conversation until `quit`, the end of `input`, or the loss of `output`.
///
/// It fails only if the engine cannot start.
fn serve(
    input: impl BufRead + Send + 'static,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    let engine = Engine::new()?;
    let queue = Arc::new(CommandQueue::default());
    let console = Arc::new(Console::new(output, {
        let queue = Arc::clone(&queue);
        move || queue.quit()
    }));
    // The reader thread is never joined, since it may be waiting for input that never comes.
    thread::Builder::new().name("reader".into()).spawn({
        let (queue, console) = (Arc::clone(&queue), Arc::clone(&console));
        move || listen(input, &queue, &console)
    })?;
    Session::new(engine, &queue, &console).run();
    Ok(())
}

/// Acts on the commands that cannot wait, and queues the others.
fn listen(input: impl BufRead, queue: &CommandQueue, console: &Console) {
    let _closer = OnExit(|| queue.close());
    for line in reader::lines(input) {
        console.received(&line.text);
        let bytes = line.text.len();
        match parser::parse(&line) {
            Command::Quit => return queue.quit(),
            Command::Stop => queue.stop(),
            Command::PonderHit => queue.ponder_hit(),
            Command::IsReady if queue.try_queue_ready() => {}
            Command::IsReady => console.send(UciMessage::ReadyOk),
            // The log is opened here and not in the session, or it would miss the lines that are
            // read in between.
            Command::SetOption { name, value }
                if let Ok(Setting::LogFile(path)) = Setting::parse(&name, &value) =>
            {
                if let Err(cause) = console.set_log(path.as_deref()) {
                    queue.push(Command::Refused { subject: Subject::Other, cause }, bytes);
                }
            }
            command => queue.push(command, bytes),
        }
        queue.wait_for_room();
    }
}
