//! Serving UCI on standard input and output, or from the command line's arguments.

use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Write};
use std::thread;

use super::inbox::Inbox;
use super::reader;
use crate::os::{self, OnExit};

const WELCOME: &str =
    "This is Rokade's UCI mode. For a game, type \"quit\" and run \"rokade play\".";

/// Serves standard input.
pub fn serve_input() -> io::Result<()> {
    if io::stdin().is_terminal() {
        let _ = writeln!(io::stdout(), "{WELCOME}");
    }
    serve(BufReader::new(io::stdin())).map(drop)
}

/// Carries out the commands of a [`super::script`], each to its end. It returns false if `genfens` could not
/// use its book.
pub fn serve_script(script: String) -> io::Result<bool> {
    serve(Cursor::new(script))
}

/// Serves a conversation until `quit`, the end of `input`, or the loss of standard output.
fn serve(input: impl BufRead + Send + 'static) -> io::Result<bool> {
    os::exit_when_output_closes()?;
    let (inbox, mut session) = Inbox::with_session(io::stdout())?;
    let listener = inbox.clone();
    // The reader thread is never joined, since it may be waiting for input that never comes.
    thread::Builder::new().name("reader".into()).spawn(move || listen(input, &listener))?;
    while let Some((ticket, command)) = inbox.queue.next() {
        session.carry_out(ticket, command);
    }
    Ok(!session.has_failed)
}

fn listen(input: impl BufRead, inbox: &Inbox) {
    let _closer = OnExit(|| inbox.queue.close());
    for line in reader::lines(input) {
        if inbox.receive(&line).is_break() {
            return;
        }
        inbox.queue.wait_for_room();
    }
}
