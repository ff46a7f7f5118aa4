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

mod answer;
pub(crate) mod bench;
mod contempt;
mod endings;
mod event;
#[cfg_attr(not(feature = "native"), path = "hash_file/absent.rs")]
pub(crate) mod hash_file;
mod node_clock;
mod options;
mod own_book;
mod pawns;
mod random;
mod solving;
pub(crate) mod spelling;
mod syzygy;
#[cfg(all(test, feature = "native"))]
mod tests;
mod threads;
mod throttle;
mod wdl;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use self::answer::{answer, count_votes, finish};
use self::contempt::{Contempt, MAX_CONTEMPT};
use self::endings::Endings;
pub(crate) use self::endings::has_mate_tables;
pub use self::event::Event;
use self::node_clock::NodeClock;
pub use self::options::{EngineOption, OptionError, OptionKind, Setting};
use self::own_book::OwnBook;
pub(crate) use self::pawns::Pawns;
use self::random::RandomNumbers;
use self::syzygy::Syzygy;
use self::threads::Threads;
pub use self::wdl::Wdl;
use crate::chess::{Game, Position};
use crate::cpu::Portable;
pub use crate::levels::Style;
pub(crate) use crate::levels::policy::{Mover, Policy as HumanPolicy};
pub(crate) use crate::levels::{Evidence, RATINGS};
use crate::levels::{Level, LimitedPlayer, Strength, thinking_time};
pub(crate) use crate::mate::LONGEST_MATE;
use crate::nnue::{Evaluator, Network};
use crate::os::{self, Need};
#[cfg(feature = "tune")]
pub(crate) use crate::search::parameters;
pub use crate::search::{Bound, Clock, Limits, Line, Score, Signals, Statistics};
use crate::search::{Task, TranspositionTable};

/// The search threads, their memory, and the options.
pub struct Engine {
    threads: Threads,
    tt: TranspositionTable,
    tt_mebibytes: usize,
    hash_file: HashFile,
    network: Arc<Network>,
    multi_pv: usize,
    move_overhead: Duration,
    node_clock: NodeClock,
    contempt: Contempt,
    /// `UCI_AnalyseMode`.
    is_analysing: bool,
    strength: Strength,
    style: Style,
    limited_player: LimitedPlayer,
    own_book: OwnBook,
    syzygy: Syzygy,
    endings: Endings,
    random: RandomNumbers,
    /// The messages that settings have left.
    notices: Vec<String>,
}

/// The hash file's name, and what it means for the TT.
#[derive(Default)]
struct HashFile {
    path: Option<PathBuf>,
    /// The TT has been loaded or saved since it was last emptied, so `go mate` must not wipe it.
    is_kept: bool,
    /// The TT has been loaded, and not searched with yet. GUIs send `ucinewgame` between the options
    /// and the first search, and that must not wipe it.
    is_unused: bool,
}

impl Engine {
    /// An engine with the default options. It fails only if the system refuses a thread or memory,
    /// or if the embedded network file is invalid.
    pub fn new() -> io::Result<Self> {
        let mut engine = Self {
            threads: Threads::new(1)?,
            tt: TranspositionTable::new(options::DEFAULT_HASH)?,
            tt_mebibytes: options::DEFAULT_HASH,
            hash_file: HashFile::default(),
            network: Network::embedded()?,
            multi_pv: 1,
            move_overhead: Duration::from_millis(options::DEFAULT_MOVE_OVERHEAD as u64),
            node_clock: NodeClock::default(),
            contempt: Contempt::default(),
            is_analysing: false,
            strength: Strength::FULL,
            style: Style::Normal,
            limited_player: LimitedPlayer::new()?,
            own_book: OwnBook::default(),
            syzygy: Syzygy::NONE,
            endings: Endings::default(),
            random: RandomNumbers::new(None),
            notices: Vec::new(),
        };
        // Touching the memory now spares the first search the page faults.
        engine.new_game();
        Ok(engine)
    }

    /// Changes an option. After an error the old value still holds, except as
    /// [`OptionError::NoBook`] says.
    pub fn set(&mut self, setting: Setting) -> Result<(), OptionError> {
        let refused =
            |name| move |cause: io::Error| OptionError::Refused { name, cause: cause.to_string() };
        match setting {
            Setting::Hash(mebibytes) => self.set_hash(mebibytes).map_err(refused("Hash"))?,
            Setting::Threads(count) => self.threads.resize(count).map_err(refused("Threads"))?,
            Setting::ClearHash => self.forget(),
            Setting::HashFile(path) => self.hash_file.path = path,
            Setting::SaveHash => self.save_hash()?,
            Setting::LoadHash => self.load_hash()?,
            Setting::MultiPv(lines) => self.multi_pv = lines,
            Setting::MoveOverhead(overhead) => self.move_overhead = overhead,
            Setting::NodesTime(rate) => self.node_clock = NodeClock::new(rate),
            Setting::Contempt(centipawns) => {
                self.contempt.centipawns = centipawns.clamp(-MAX_CONTEMPT, MAX_CONTEMPT)
            }
            Setting::LimitStrength(on) => self.strength.is_limited = on,
            Setting::Elo(rating) => self.strength.rating = rating,
            Setting::SkillLevel(skill) => self.strength.skill = skill,
            Setting::Style(style) => self.style = style,
            Setting::HumanPace(on) => self.strength.takes_time = on,
            Setting::Seed(seed) => self.random = RandomNumbers::new(seed),
            Setting::OwnBook(on) => self.own_book.is_on = on,
            Setting::BookFile(path) => self.own_book.open(path.as_deref())?,
            Setting::AnalyseMode(on) => self.is_analysing = on,
            Setting::SyzygyPath(folders) => self.syzygy.open(folders.as_deref()),
            Setting::SyzygyProbeLimit(pieces) => self.syzygy.policy.probe_limit = pieces,
            Setting::SyzygyProbeDepth(depth) => self.syzygy.policy.probe_depth = depth,
            Setting::Syzygy50MoveRule(on) => self.set_fifty_move_rule(on),
            Setting::NetworkFile(path) => {
                self.set_network(path.as_deref()).map_err(refused("EvalFile"))?
            }
            #[cfg(feature = "tune")]
            Setting::Parameter(name, value) => {
                let parameter = parameters::ALL.iter().find(|parameter| parameter.name == name);
                let parameter = parameter.ok_or_else(|| OptionError::Unknown(name.into()))?;
                parameter.value.store(value, std::sync::atomic::Ordering::Relaxed);
            }
        }
        Ok(())
    }

    /// Takes the messages that settings have left, such as how many tablebases were found. A
    /// message that is not taken here arrives as an [`Event::Notice`] of the next search.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.drain(..).chain(self.syzygy.take_notices()).collect()
    }

    /// Forgets all earlier searches. With one thread, a search then repeats exactly.
    ///
    /// A table from [`Setting::LoadHash`] that no search has used yet is kept.
    pub fn new_game(&mut self) {
        self.random.new_game();
        self.node_clock = NodeClock::new(self.node_clock.rate);
        self.threads.clear();
        if !self.hash_file.is_unused {
            self.clear_tt();
        }
    }

    /// Searches `game` within `limits`, and returns the best line if there is a legal move.
    ///
    /// Make new `signals` from `limits` for each search. Another thread can stop the search through
    /// them. `report` runs on a search thread, and its last event is always [`Event::Finished`].
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        mut report: impl FnMut(Event) + Send,
    ) -> Option<Line> {
        self.notices.drain(..).map(Event::Notice).for_each(&mut report);
        if game.position().legal_moves().is_empty() {
            report(Event::NoLegalMove { mated: game.position().in_check() });
            return finish(None, signals, &mut report);
        }
        self.drop_biased_scores(game, limits);
        self.tt.age();
        self.hash_file.is_unused = false;
        let in_nodes = self.node_clock.replace_in(limits);
        let limits = in_nodes.as_ref().unwrap_or(limits);
        if limits.mate.is_some() && self.strength.level().is_some() {
            report(Event::Notice(
                "a mate is searched for at full strength, not at the level".into(),
            ));
        }
        let line = if limits.mate.is_none() {
            self.think(game, limits, signals, None, report)
        } else if self.hash_file.is_kept {
            let spare = solving::spare_table(self.tt_mebibytes);
            self.think(game, limits, signals, spare.as_ref(), report)
        } else {
            self.tt.lend();
            let line = self.think(game, limits, signals, None, report);
            self.threads.install(|| self.tt.reclaim());
            line
        };
        self.node_clock.press(limits, signals.nodes());
        line
    }

    /// Whether the user wants to know the truth about the position, and is not playing a game.
    fn is_analysis(&self, limits: &Limits) -> bool {
        self.is_analysing
            || self.multi_pv > 1
            || limits.infinite
            || limits.mate.is_some()
            || !limits.search_moves.is_empty()
    }

    /// The contempt of a search, in the network's units.
    fn contempt_for(&self, limits: &Limits) -> i32 {
        self.contempt.units(self.is_analysis(limits) || self.strength.level().is_some())
    }

    /// Forgets what was learnt under another contempt. A TT that the user keeps in a file stays,
    /// and hides those scores from this search.
    fn drop_biased_scores(&mut self, game: &Game, limits: &Limits) {
        let (units, side) = (self.contempt_for(limits), game.position().side_to_move());
        if self.contempt.outdates_table(units, side) {
            self.threads.clear();
            if !self.hash_file.is_kept {
                self.clear_tt();
            }
        }
        self.tt.set_bias(self.contempt.fill_table(units, side));
    }

    /// Chooses a move from the book, at a level or at full strength. The mate solver uses the memory
    /// that `spare` has lent, or else what the TT has.
    fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        spare: Option<&TranspositionTable>,
        mut report: impl FnMut(Event) + Send,
    ) -> Option<Line> {
        self.random.follow(game.position());
        let is_analysis = self.is_analysis(limits);
        let style = if is_analysis { Style::Normal } else { self.style };
        let in_book = self.own_book.narrow(game, limits, is_analysis, style, &self.random);
        let contempt = self.contempt_for(limits);
        let Self { threads, tt, network, multi_pv, move_overhead, limited_player, random, .. } =
            self;
        let (is_in_book, limits) = (in_book.is_some(), in_book.as_ref().unwrap_or(limits));
        let task = Task {
            tablebases: self.syzygy.prepare(),
            multi_pv: *multi_pv,
            move_overhead: *move_overhead,
            node_rate: self.node_clock.rate,
            contempt,
            ..Task::new(game, limits, tt, signals, network)
        };
        // A level that mated with bishop and knight like a table would not play like a person.
        let level = self.strength.level().filter(|_| limits.mate.is_none());
        let verdicts =
            (level.is_none() && !is_in_book).then(|| self.endings.judge(&task)).flatten();
        let root_bonuses = level.is_none().then(|| style.root_bonuses(game.position()));
        let root_bonuses = root_bonuses.as_deref().unwrap_or_default();
        let task = Task { verdicts: verdicts.as_ref(), root_bonuses, ..task };
        let takes_time = self.strength.takes_time && !is_in_book;
        match level {
            // The main thread gives the answer, so the move does not wait for the helpers to stop.
            None => threads.search(&task, |worker, ballot| {
                answer(&task, is_in_book, &mut report, |task, progress| {
                    let memory = spare.unwrap_or(task.tt).loan();
                    let line = solving::search(worker, task, memory, progress)?;
                    Some(count_votes(task, ballot, line, progress))
                })
            }),
            Some(rating) => threads.install(|| {
                answer(&task, is_in_book, &mut report, |task, progress| {
                    let Task { game, limits, signals, .. } = *task;
                    let level = Level::new(rating, game.position());
                    let random = &mut random.for_move(game.position());
                    let mut lines = limited_player.choose(&level, style, task, random);
                    if takes_time {
                        signals.wait_until(thinking_time(&level, game, limits, random));
                    }
                    task.announce(&mut lines, progress);
                    lines.into_iter().next()
                })
            }),
        }
    }

    /// Searches `game` within `limits`, and returns the best line if there is a legal move.
    ///
    /// This is [`Engine::search`] for a caller that needs no progress reports and will not
    /// interrupt it. So `limits` should hold a limit, and its `infinite` and `ponder` are ignored.
    pub fn best_line(&mut self, game: &Game, limits: &Limits) -> Option<Line> {
        let limits = Limits { infinite: false, ponder: false, ..limits.clone() };
        self.search(game, &limits, &Signals::new(&limits), |_| {})
    }

    /// The network's score for `position`, without a search.
    pub fn evaluate(&self, position: &Position) -> Score {
        let mut evaluator = Evaluator::new(Arc::clone(&self.network));
        evaluator.reset(position);
        Score::estimate(evaluator.evaluate(Portable, position))
    }

    /// As [`Engine::new_game`], but a loaded table goes too.
    fn forget(&mut self) {
        self.hash_file.is_unused = false;
        self.new_game();
    }

    fn clear_tt(&mut self) {
        (self.hash_file.is_kept, self.hash_file.is_unused) = (false, false);
        self.contempt.clear_table();
        self.threads.install(|| self.tt.clear());
    }

    fn set_fifty_move_rule(&mut self, on: bool) {
        if std::mem::replace(&mut self.syzygy.policy.fifty_move_rule, on) != on {
            // The table holds results that were found under the other rule.
            self.clear_tt();
        }
    }

    fn set_hash(&mut self, mebibytes: usize) -> io::Result<()> {
        if mebibytes == self.tt_mebibytes {
            return Ok(());
        }
        let growth = mebibytes.saturating_sub(self.tt_mebibytes);
        os::ensure_room(Need::table(growth))?;
        // Under a cap on memory the two tables may not fit side by side, so the old one goes first.
        self.tt = TranspositionTable::new(1)?;
        let old_mebibytes = std::mem::replace(&mut self.tt_mebibytes, 1);
        self.allocate_tt(mebibytes)
            .or_else(|refusal| self.allocate_tt(old_mebibytes).and(Err(refusal)))
    }

    fn allocate_tt(&mut self, mebibytes: usize) -> io::Result<()> {
        self.tt = TranspositionTable::new(mebibytes)?;
        self.tt_mebibytes = mebibytes;
        self.clear_tt();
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
            self.forget();
        }
        Ok(())
    }
}
