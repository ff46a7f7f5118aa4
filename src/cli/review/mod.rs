//! `rokade review`: annotates the games of a PGN file.

mod held;
mod input;
mod kinds;
mod outputs;
mod progress;

use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;
use std::{iter, thread};

use clap::{Args, value_parser};

use self::held::Held;
use self::input::Input;
use self::outputs::Outputs;
use self::progress::Progress;
use crate::chess::Color;
use crate::coach::delivery::{Finished, Recipient, deliver};
use crate::coach::review::batch::{Outcome, Settings};
use crate::coach::review::{DEFAULT_NODES, Player, PlayerError, Reviewed, threads};
use crate::record::CodePage;
use crate::record::pgn::Note;

/// The flags of `rokade review`.
#[derive(Args, Debug)]
pub struct Options {
    /// The games, as PGN, which may be compressed as .gz or .zst; - is standard input
    file: PathBuf,
    /// Write the annotated games here, in place of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write a web page with a board, a chart and the errors
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write the mistakes and blunders as puzzles, for "rokade play --puzzles"
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
    /// Also write the reviews and the report as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Replace the output files even if they have work that no review did
    #[arg(long)]
    force: bool,
    /// End in a report on this player, whose errors alone make puzzles
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Use the Syzygy tablebases in these folders
    #[arg(long, value_name = "FOLDERS")]
    syzygy: Option<PathBuf>,
    /// The nodes to search in each position; those around an error get more
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES,
        value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    nodes: u64,
    /// The searches to run at the same time [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// Why a review ends without its files.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file, or a standard stream, cannot be used.
    #[error("{0}: {1}")]
    File(String, io::Error),
    /// Games have been reviewed, but no file can be replaced. The text says where the new ones are.
    #[error("{0}. No file has been replaced.{1}")]
    NotReplaced(Box<Error>, String),
    /// The input has nothing to review.
    #[error("{0}: it has no game that can be read")]
    NoGames(String),
    /// The name of `--player` fits nobody, or several people.
    #[error("--player: {0}")]
    Player(#[from] PlayerError),
    /// A signal asked the program to end.
    #[error("interrupted; no file has been changed")]
    Interrupted,
    /// The machine failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Options {
    /// The input file, unless it is standard input.
    fn input(&self) -> Option<&Path> {
        Some(self.file.as_path()).filter(|&path| path != Path::new("-"))
    }

    fn input_name(&self) -> String {
        self.input().map_or("standard input".into(), |path| path.display().to_string())
    }

    /// The message on what is wrong with the game with this `number`, and what comes of it.
    fn fate(&self, number: usize, note: Note, fate: &str) -> String {
        format!("{}, {note}. Game {number} is {fate}.", self.input_name())
    }

    fn settings(&self, player: Option<Player>) -> Settings {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        Settings {
            nodes: self.nodes,
            threads: self.threads.map_or_else(cores, usize::from),
            puzzles: self.puzzles.is_some(),
            player,
            syzygy: self.syzygy.clone(),
        }
    }
}

/// Where the games of a run go.
struct Writer<'a> {
    options: &'a Options,
    progress: &'a Progress,
    outputs: Outputs<'a>,
    held: Held<'a>,
    has_reviewed: bool,
}

/// Reviews the file. The output files are replaced only once all of it is done.
pub fn run(options: &Options) -> Result<(), Error> {
    let input = Input::open(options)?;
    let player = input.player(options)?;
    let notices = input::check_tablebases(options)?;
    let progress = Progress::new(options.input(), outputs::has_files(options))?;
    let outputs = Outputs::create(options, &input)?;
    notices.iter().for_each(|notice| progress.warn(notice));
    let outcomes = threads::start(input.read()?, options.settings(player), progress.counter())?;
    let held = Held::new(options, &progress);
    let mut writer = Writer { options, progress: &progress, outputs, held, has_reviewed: false };
    let tally =
        match deliver(arrivals(&outcomes, &progress), options.player.as_deref(), &mut writer) {
            // A reader such as `head` has seen enough.
            Err(Error::File(_, error))
                if error.kind() == io::ErrorKind::BrokenPipe && !outputs::has_files(options) =>
            {
                return Ok(());
            }
            tally => tally?,
        };
    let Writer { outputs, held, .. } = writer;
    match tally.failure.map(|error| Error::File(options.input_name(), error)) {
        Some(failure) if tally.reviewed == 0 || !outputs::has_files(options) => {
            return Err(failure);
        }
        None if tally.reviewed == 0 => {
            held.end_without_review(outputs)?;
            return Err(Error::NoGames(options.input_name()));
        }
        failure => outputs.commit(tally.puzzles > 0, tally.report.as_ref(), failure)?,
    }
    if let Some(path) = options.puzzles.as_ref().filter(|_| tally.puzzles == 0) {
        progress.warn(&format!("No error makes a puzzle, so {} is not written.", path.display()));
    }
    drop(progress);
    // Without --out, standard output is the games'. A closed stream does not undo the review.
    let _ = tally.report.map(|report| match options.out {
        Some(_) => write!(io::stdout(), "\n{report}"),
        None => write!(io::stderr(), "{report}"),
    });
    Ok(())
}

/// The outcomes in the order of the file, each as soon as it is there.
fn arrivals(
    outcomes: &Receiver<Receiver<Outcome>>,
    progress: &Progress,
) -> impl Iterator<Item = Result<Outcome, Error>> {
    let channels = iter::from_fn(|| progress.wait(outcomes).transpose());
    channels.map(|channel| {
        Ok(progress.wait(&channel?)?.ok_or_else(|| io::Error::other("a review has failed"))?)
    })
}

impl Recipient for Writer<'_> {
    type Error = Error;

    fn game(
        &mut self,
        Finished { number, reviewed, blemishes, stop, .. }: Finished<'_>,
    ) -> Result<(), Error> {
        let Self { options, progress, outputs, held, has_reviewed } = self;
        let warn = |note, fate| progress.warn(&options.fate(number, note, fate));
        *has_reviewed = true;
        held.release(outputs)?;
        blemishes.into_iter().for_each(|note| warn(note, "reviewed all the same"));
        stop.into_iter()
            .for_each(|note| warn(note, "reviewed up to there, and the rest is kept as a comment"));
        progress.suspend(|| outputs.add(number, reviewed))?;
        if options.out.is_some() {
            // The summary is not worth the loss of the review.
            let _ = progress.suspend(|| writeln!(io::stdout(), "{}", summary(number, reviewed)));
        }
        Ok(())
    }

    fn copy(&mut self, text: String, refusal: Option<(usize, Note)>) -> Result<(), Error> {
        self.held.add(refusal, &text);
        if self.has_reviewed || self.held.is_full() {
            self.held.release(&mut self.outputs)
        } else {
            Ok(())
        }
    }

    fn code_page(&mut self, page: CodePage) {
        self.progress.warn(&format!("{}, {page}.", self.options.input_name()));
    }
}

/// A line for each player, with the accuracy and the errors.
fn summary(number: usize, Reviewed { game, review, .. }: &Reviewed) -> String {
    let lines = Color::ALL.map(|side| {
        let name = game.tag(&side.to_string()).filter(|&name| name != "?" && !name.is_empty());
        let name = name.map(|name| format!(" ({})", printable(name))).unwrap_or_default();
        format!("Game {number}, {side}{name}: {}", review.summary(side))
    });
    lines.join("\n")
}

/// A text from the file must not be able to steer the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
