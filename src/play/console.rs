//! Lines in and text out, on a terminal or through pipes.

use std::collections::VecDeque;
use std::env;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anstream::{AutoStream, ColorChoice};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use signal_hook::consts::SIGINT;

/// The bytes of a piped line that are read. No move or command comes near it.
const LONGEST_LINE: u64 = 1024;
/// The columns that text is wrapped to.
const WIDTH: usize = 79;

/// What the output can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// ASCII alone.
    Plain,
    /// Colours, with letters for the pieces.
    Colored,
    /// Colours and Unicode.
    Symbols,
}

/// Standard input and output.
pub struct Console {
    /// Line editing, when a person is at both ends.
    editor: Option<DefaultEditor>,
    /// Lines that were pasted together.
    pasted: VecDeque<String>,
    /// Whether Ctrl-C has been pressed while no line was being read.
    interrupted: Arc<AtomicBool>,
}

impl Console {
    /// Takes over the terminal, if there is one.
    pub fn open() -> io::Result<Self> {
        let interrupted = Arc::default();
        let mut editor = None;
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            editor = Some(DefaultEditor::new().map_err(io::Error::other)?);
            // Ctrl-C during a review must not throw away the game.
            signal_hook::flag::register(SIGINT, Arc::clone(&interrupted))?;
        }
        Ok(Self { editor, pasted: VecDeque::new(), interrupted })
    }

    /// What the output can show, by the terminal, `NO_COLOR` and the locale.
    pub fn look(&self) -> Look {
        let mut locales = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().flat_map(env::var);
        let locale = locales.find(|locale| !locale.is_empty()).unwrap_or_default();
        // The old console of Windows has no font with chess symbols; Windows Terminal has.
        let has_symbols = locale.to_lowercase().contains("utf") || env::var("WT_SESSION").is_ok();
        match AutoStream::choice(&io::stdout()) {
            ColorChoice::Never => Look::Plain,
            _ if has_symbols => Look::Symbols,
            _ => Look::Colored,
        }
    }

    /// Prints lines as they are.
    pub fn show(&self, text: &str) -> io::Result<()> {
        writeln!(anstream::stdout(), "{text}")
    }

    /// Prints prose, wrapped.
    pub fn say(&self, text: &str) -> io::Result<()> {
        self.show(&wrap(text.split(' '), ""))
    }

    /// Shows a passing note on a terminal, in place of the last one. An empty one clears it.
    pub fn progress(&self, note: &str) -> io::Result<()> {
        if self.editor.is_some() {
            write!(io::stdout(), "\r{note:40}\r")?;
        }
        io::stdout().flush()
    }

    /// Whether Ctrl-C has been pressed since the last prompt.
    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    /// The next line, trimmed and free of control characters, or `None` when the player is done.
    pub fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let line = match &mut self.editor {
            Some(editor) => {
                if self.pasted.is_empty() {
                    let text = read_edited(editor, prompt)?;
                    self.pasted.extend(text.iter().flat_map(|text| text.split('\n')).map(clean));
                }
                self.pasted.pop_front()
            }
            None => read_piped(prompt)?,
        };
        self.interrupted.store(false, Relaxed);
        Ok(line)
    }
}

fn read_edited(editor: &mut DefaultEditor, prompt: &str) -> io::Result<Option<String>> {
    let mut warned = false;
    loop {
        match editor.readline(prompt) {
            Ok(line) => {
                editor.add_history_entry(&line).map_err(io::Error::other)?;
                return Ok(Some(line));
            }
            Err(ReadlineError::Interrupted) if !warned => {
                writeln!(io::stdout(), "Press Ctrl-C again to quit.")?;
                warned = true;
            }
            Err(ReadlineError::Interrupted | ReadlineError::Eof) => return Ok(None),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                writeln!(io::stdout(), "That was not UTF-8 text. Please type it again.")?;
            }
            Err(error) => return Err(io::Error::other(error)),
        }
    }
}

fn read_piped(prompt: &str) -> io::Result<Option<String>> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    write!(output, "{prompt}")?;
    output.flush()?;
    let mut bytes = Vec::new();
    if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64 == LONGEST_LINE
        && !bytes.ends_with(b"\n")
    {
        input.skip_until(b'\n')?;
    }
    let line = clean(&String::from_utf8_lossy(&bytes));
    // No terminal has echoed the line, and the output should read as a conversation.
    if !input.is_terminal() {
        writeln!(output, "{line}")?;
    }
    Ok((!bytes.is_empty()).then_some(line))
}

fn clean(line: &str) -> String {
    let spaced = line.replace(char::is_whitespace, " ");
    spaced.replace(|letter: char| letter.is_control() || letter == '\u{feff}', "").trim().into()
}

/// Joins `words` into lines that fit a terminal, with `indent` before all but the first.
pub fn wrap(words: impl IntoIterator<Item = impl AsRef<str>>, indent: &str) -> String {
    let (mut text, mut column) = (String::new(), 0);
    for word in words {
        let length = word.as_ref().chars().count();
        if column > 0 && column + 1 + length > WIDTH {
            text.extend(["\n", indent]);
            column = indent.len();
        } else if column > 0 {
            text.push(' ');
            column += 1;
        }
        text += word.as_ref();
        column += length;
    }
    text
}
