//! Lines in and text out, on a terminal or through pipes.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, StdinLock, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anstream::{AutoStream, ColorChoice};
use rustyline::error::ReadlineError;
use rustyline::{DefaultEditor, ExternalPrinter};
use signal_hook::consts::SIGINT;

use crate::io::{Conversation, conversation, wrap};

/// A piped line is cut after this many bytes. No move or command comes near it.
const MAX_LINE_BYTES: usize = 1024;
/// A page has this many lines at most. With its prompt, it fits a terminal of 24 lines.
const PAGE_LINES: usize = 22;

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
    input: Input,
    /// Whether Ctrl-C has been pressed while no line was being read.
    interrupted: Arc<AtomicBool>,
}

enum Input {
    /// A terminal with line editing, and the rest of any lines that were pasted together.
    Terminal(Box<DefaultEditor>, VecDeque<String>),
    /// Standard input when it, or the output, is not a terminal.
    Piped(Box<Conversation<StdinLock<'static>>>),
}

/// Prints from another thread while the console waits for a line.
pub enum Interjector {
    /// The editor puts the text above the line that is being typed.
    Editor(Box<dyn ExternalPrinter + Send>),
    /// The text goes below the prompt, which is then repeated.
    Plain { prompt: String },
}

impl Interjector {
    /// Prints paragraphs of prose, wrapped.
    pub fn say(&mut self, paragraphs: impl Iterator<Item = String>) -> io::Result<()> {
        let text: String = paragraphs.map(|text| wrap(text.split(' '), "") + "\n").collect();
        match self {
            Self::Editor(printer) => printer.print(text).map_err(io::Error::other),
            Self::Plain { prompt } => {
                write!(io::stdout(), "\n{text}{prompt}").and_then(|()| io::stdout().flush())
            }
        }
    }
}

impl Console {
    /// Takes over the terminal, if there is one.
    pub fn open() -> io::Result<Self> {
        let interrupted = Arc::default();
        let input = if io::stdin().is_terminal() && io::stdout().is_terminal() {
            let editor = DefaultEditor::new().map_err(io::Error::other)?;
            // Ctrl-C during a review must not throw away the game.
            signal_hook::flag::register(SIGINT, Arc::clone(&interrupted))?;
            Input::Terminal(Box::new(editor), VecDeque::new())
        } else {
            Input::Piped(Box::new(conversation(io::stdin().lock(), MAX_LINE_BYTES)))
        };
        Ok(Self { input, interrupted })
    }

    /// Whether both input and output are a terminal. Ctrl-C then does not end the program.
    pub fn is_interactive(&self) -> bool {
        matches!(self.input, Input::Terminal(..))
    }

    /// What the output can show, judged by the terminal, `NO_COLOR` and the locale.
    pub fn look(&self) -> Look {
        match AutoStream::choice(&io::stdout()) {
            ColorChoice::Never => Look::Plain,
            _ if supports_unicode::supports_unicode() => Look::Symbols,
            _ => Look::Colored,
        }
    }

    /// Prints lines as they are.
    pub fn show(&self, text: &str) -> io::Result<()> {
        writeln!(anstream::stdout(), "{text}")
    }

    /// `text` in pages that fit a terminal, or whole if there is none.
    pub fn pages(&self, text: &str) -> Vec<String> {
        if self.is_interactive() { pages(text) } else { vec![text.into()] }
    }

    /// Makes a line that was typed on the terminal the next one to be read.
    pub fn unread(&mut self, line: String) {
        if let Input::Terminal(_, pasted) = &mut self.input {
            pasted.push_front(line);
        }
    }

    /// A way to print during the next [`Console::read`], which has this `prompt`.
    pub fn interjector(&mut self, prompt: &str) -> Interjector {
        let printer = match &mut self.input {
            Input::Terminal(editor, _) => editor.create_external_printer().ok(),
            Input::Piped(_) => None,
        };
        match printer {
            Some(printer) => Interjector::Editor(Box::new(printer)),
            None => Interjector::Plain { prompt: prompt.into() },
        }
    }

    /// Prints prose, wrapped.
    pub fn say(&self, text: &str) -> io::Result<()> {
        self.show(&wrap(text.split(' '), ""))
    }

    /// Shows a progress note on a terminal, in place of the last one. An empty note clears it.
    pub fn progress(&self, note: &str) -> io::Result<()> {
        if self.is_interactive() {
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
        let line = match &mut self.input {
            Input::Terminal(editor, pasted) => {
                if pasted.is_empty() {
                    let text = read_edited(editor, prompt)?;
                    pasted.extend(text.iter().flat_map(|text| text.split('\n')).map(clean));
                }
                pasted.pop_front()
            }
            Input::Piped(lines) => read_piped(lines, prompt)?,
        };
        self.interrupted.store(false, Relaxed);
        Ok(line)
    }
}

/// Groups the paragraphs of `text` into pages, each of which ends in a line break.
fn pages(text: &str) -> Vec<String> {
    let mut pages = Vec::<String>::new();
    for paragraph in text.split("\n\n") {
        match pages.last_mut() {
            Some(page) if page.lines().count() + paragraph.lines().count() < PAGE_LINES => {
                *page += &format!("\n{paragraph}\n");
            }
            _ => pages.push(format!("{paragraph}\n")),
        }
    }
    pages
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

fn read_piped(lines: &mut Conversation<StdinLock>, prompt: &str) -> io::Result<Option<String>> {
    // The output is not kept locked, so that an `Interjector` can print during the wait.
    let mut output = io::stdout();
    write!(output, "{prompt}")?;
    output.flush()?;
    let line = lines.next().transpose()?.map(|line| clean(&line.text));
    // No terminal has echoed the line, and the output should read as a conversation.
    if !io::stdin().is_terminal() {
        writeln!(output, "{}", line.as_deref().unwrap_or_default())?;
    }
    Ok(line)
}

fn clean(line: &str) -> String {
    let spaced = line.replace(char::is_whitespace, " ");
    spaced.replace(char::is_control, "").trim().into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::texts::rules;

    #[test]
    fn the_rules_come_whole_in_pages_that_fit_a_terminal() {
        let pages = pages(&rules(""));
        assert!(pages.iter().all(|page| page.lines().count() <= PAGE_LINES));
        assert!(pages.iter().flat_map(|page| page.lines()).all(|line| line.len() < 80));
        assert_eq!(pages.join("\n").trim_end(), rules(""));
    }
}
