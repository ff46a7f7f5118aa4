//! The engine as a library: it takes a game and limits, and reports typed events.
//!
//! ```
//! use rokade::chess::{Game, Position};
//! use rokade::engine::{Engine, Limits, Setting, Signals};
//!
//! let mut engine = Engine::new()?;
//! engine.set(Setting::Threads(2))?;
//! let game = Game::new(Position::from_fen("6k1/5ppp/8/8/8/8/8/R3K3 w")?);
//! let mut limits = Limits::default();
//! limits.depth = Some(5);
//! let line = engine.search(&game, &limits, &Signals::new(&limits), |event| println!("{event:?}"));
//! assert_eq!(line.map(|line| game.position().san(line.moves[0])).as_deref(), Some("Ra8#"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(hidden)]
pub mod bench;
mod dice;
mod endings;
mod event;
mod memory;
mod openings;
mod options;
mod pacer;
mod repertoire;
mod strength;
mod threads;

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use self::dice::Dice;
use self::endings::Endings;
pub use self::event::Event;
pub(crate) use self::openings::Openings;
pub use self::options::{EngineOption, OptionError, OptionKind, Setting};
use self::pacer::Pacer;
use self::repertoire::Repertoire;
pub(crate) use self::strength::RATINGS;
use self::strength::{Amateur, Strength};
use self::threads::Threads;
use crate::chess::{Game, Position};
use crate::cpu::Portable;
use crate::nnue::{Evaluator, Network};
#[cfg(feature = "tune")]
pub(crate) use crate::search::parameters;
pub use crate::search::{Bound, Chances, Clock, Limits, Line, Score, Signals, Statistics};
use crate::search::{Progress, Table, Task};
use crate::tablebase::Tablebases;

/// The search threads, their memory, and the options.
pub struct Engine {
    threads: Threads,
    table: Table,
    table_mebibytes: usize,
    network: Arc<Network>,
    multi_pv: usize,
    move_overhead: Duration,
    strength: Strength,
    amateur: Amateur,
    repertoire: Repertoire,
    endings: Endings,
    dice: Dice,
}

impl Engine {
    /// An engine with the default options. It fails only if there is no thread or memory to be had,
    /// or if the build has embedded a file that is no network.
    pub fn new() -> io::Result<Self> {
        let mut engine = Self {
            threads: Threads::new(1)?,
            table: Table::new(options::DEFAULT_HASH)?,
            table_mebibytes: options::DEFAULT_HASH,
            network: Network::embedded()?,
            multi_pv: 1,
            move_overhead: Duration::from_millis(options::DEFAULT_MOVE_OVERHEAD as u64),
            strength: Strength::FULL,
            amateur: Amateur::new()?,
            repertoire: Repertoire::default(),
            endings: Endings::NONE,
            dice: Dice::new(None),
        };
        // Touching the memory now spares the first search the page faults.
        engine.new_game();
        Ok(engine)
    }

    /// Changes an option, or leaves all as it was. Settings that are for the front end do nothing here.
    pub fn set(&mut self, setting: Setting) -> Result<(), OptionError> {
        let refused =
            |name| move |cause: io::Error| OptionError::Refused { name, cause: cause.to_string() };
        match setting {
            Setting::Hash(mebibytes) => self.set_hash(mebibytes).map_err(refused("Hash"))?,
            Setting::Threads(count) => self.threads.resize(count).map_err(refused("Threads"))?,
            Setting::ClearHash => self.new_game(),
            Setting::MultiPv(lines) => self.multi_pv = lines,
            Setting::MoveOverhead(overhead) => self.move_overhead = overhead,
            Setting::LimitStrength(on) => self.strength.is_limited = on,
            Setting::Elo(rating) => self.strength.rating = rating,
            Setting::SkillLevel(skill) => self.strength.skill = skill,
            Setting::Seed(seed) => self.dice = Dice::new(seed),
            Setting::OwnBook(on) => self.repertoire.is_on = on,
            Setting::BookFile(path) => self.repertoire.open(path.as_deref())?,
            Setting::AnalyseMode(on) => self.repertoire.is_analysing = on,
            Setting::SyzygyPath(folders) => self.endings.open(folders.as_deref()),
            Setting::SyzygyProbeLimit(pieces) => self.endings.probe_limit = pieces,
            Setting::NetworkFile(path) => {
                self.set_network(path.as_deref()).map_err(refused("EvalFile"))?
            }
            #[cfg(feature = "tune")]
            Setting::Parameter(name, value) => {
                let parameter = parameters::ALL.iter().find(|parameter| parameter.name == name);
                let parameter = parameter.ok_or_else(|| OptionError::Unknown(name.into()))?;
                parameter.value.store(value, std::sync::atomic::Ordering::Relaxed);
            }
            Setting::Ponder(_)
            | Setting::ShowChances(_)
            | Setting::Chess960(_)
            | Setting::CastlingLetters(_)
            | Setting::LogFile(_) => {}
        }
        Ok(())
    }

    /// What a setting has to tell, such as how many tablebases it found. Each is told once: here, or
    /// else as an [`Event::Notice`] of the next search.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.endings.take_notices()
    }

    /// Forgets all earlier searches. With one thread, a search then repeats exactly.
    pub fn new_game(&mut self) {
        self.dice.new_game();
        self.threads.clear();
        self.threads.install(|| self.table.clear());
    }

    /// Searches `game` within `limits`, and gives the best line if there is a legal move.
    ///
    /// Another thread can steer it through `signals`, which are made from `limits` and serve one search.
    /// `report` runs on a search thread, and its last event is always [`Event::Finished`].
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        mut report: impl FnMut(Event) + Send,
    ) -> Option<Line> {
        if game.position().legal_moves().is_empty() {
            report(Event::NoLegalMove { mated: game.position().in_check() });
            return finish(None, signals, &mut report);
        }
        self.table.age();
        let solves = limits.mate.is_some() && self.strength.level().is_none();
        if solves {
            self.table.lend();
        }
        self.dice.follow(game.position());
        let in_book = self.repertoire.narrow(game, limits, self.multi_pv, &self.dice);
        let Self { threads, table, network, multi_pv, move_overhead, amateur, dice, .. } = self;
        let task = Task {
            game,
            limits: in_book.as_ref().unwrap_or(limits),
            table,
            signals,
            network,
            tablebases: self.endings.prepare(),
            multi_pv: *multi_pv,
            move_overhead: *move_overhead,
        };
        let line = match self.strength.level() {
            // Answering from its own thread, the move does not wait for the others to wind down.
            None => threads.search(&task, |worker| {
                answer(&task, &mut report, |progress| worker.search(&task, 0, progress))
            }),
            Some(rating) => threads.install(|| {
                answer(&task, &mut report, |progress| amateur.search(rating, dice, &task, progress))
            }),
        };
        if solves {
            threads.install(|| table.reclaim());
        }
        line
    }

    /// The network's score for `position`, without a search.
    pub fn evaluate(&self, position: &Position) -> Score {
        let mut evaluator = Evaluator::new(Arc::clone(&self.network));
        evaluator.reset(position);
        Score::estimate(evaluator.evaluate(Portable, position))
    }

    fn set_hash(&mut self, mebibytes: usize) -> io::Result<()> {
        if mebibytes != self.table_mebibytes {
            memory::ensure_room(mebibytes.saturating_sub(self.table_mebibytes), mebibytes)?;
            // The new table takes no memory until it is cleared, and by then the old one is gone.
            self.table = Table::new(mebibytes)?;
            self.table_mebibytes = mebibytes;
            self.threads.install(|| self.table.clear());
        }
        Ok(())
    }

    fn set_network(&mut self, path: Option<&Path>) -> io::Result<()> {
        let load = |path: &Path| {
            Network::load(path)
                .map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
        };
        let network = path.map_or_else(Network::embedded, |path| load(path).map(Arc::new))?;
        if !Arc::ptr_eq(&network, &self.network) {
            self.network = network;
            // The table holds the old network's scores.
            self.new_game();
        }
        Ok(())
    }
}

/// Runs `search`, passing on its progress and then its answer.
fn answer(
    Task { limits, signals, tablebases, .. }: &Task,
    report: &mut impl FnMut(Event),
    search: impl FnOnce(&mut dyn FnMut(Progress)) -> Option<Line>,
) -> Option<Line> {
    let mut pacer = Pacer::new(&mut *report);
    let notices = || tablebases.map_or_else(Vec::new, Tablebases::take_notices);
    let line = search(&mut |progress| {
        pacer.notify(notices());
        pacer.pass(progress, signals.elapsed());
    });
    pacer.flush();
    if limits.ponder {
        // Clients drop what they read before `ponderhit`, and would have no score for the move.
        signals.wait_for_release();
        pacer.repeat();
    }
    finish(line, signals, report)
}

/// Sleeps while the answer must be held, and then gives it.
fn finish(line: Option<Line>, signals: &Signals, report: &mut impl FnMut(Event)) -> Option<Line> {
    signals.wait_for_release();
    let mut moves = line.iter().flat_map(|line| &line.moves).copied();
    report(Event::Finished { best: moves.next(), ponder: moves.next() });
    line
}
