//! The text that the engine sends.
//!
//! `vampirc-uci` writes the messages. Where it would write a value wrongly or cannot hold it, we
//! use its `Any` attribute.

use std::time::Duration;

use vampirc_uci::{UciInfoAttribute as Attribute, UciMessage, UciMove, UciOptionConfig, UciSquare};

use super::options;
use crate::chess::{CastlingStyle, Color, Game, Move, Position};
use crate::engine::{Bound, Event, Line, OptionKind, Pawns, Score, Statistics};

/// The answer to a `go` that has no move to give.
pub const NO_MOVE: &str = "bestmove (none)";

/// The answer to `help`.
pub const HELP: &str = "\
Rokade is a chess engine. It is meant for a GUI that speaks UCI, but you can type too:
  position startpos [moves e2e4 ...]   set up a game
  position fen FEN [moves ...]         set up any position
  go [depth N] [movetime MS] [...]     search; also nodes, mate, searchmoves, infinite and clocks
  stop                                 end the search
  isready, ponderhit                   for GUIs: wait for the engine; end pondering
  ucinewgame                           forget earlier searches
  uci                                  list the options
  setoption name NAME value VALUE      set one
  d                                    show the board
  eval                                 show the network's score
  go perft N                           count the paths of N moves
  bench [DEPTH]                        search a fixed set of positions
  genfens N [seed S] [...]             make random openings; also book FILE and plies P
  spsa                                 list the numbers to tune, in a build for tuning
  quit                                 leave";

/// A long notice is cut down to this many characters at each end.
const NOTICE_END: usize = 200;

/// The answer to `uci`.
pub fn handshake() -> String {
    let name = UciMessage::id_name(concat!("Rokade ", env!("CARGO_PKG_VERSION")));
    let options = options::all().map(|option| UciMessage::Option(declaration(option)));
    let messages = [name, UciMessage::id_author("the Rokade authors")]
        .into_iter()
        .chain(options)
        .chain([UciMessage::UciOk]);
    messages.map(|message| message.to_string()).collect::<Vec<_>>().join("\n")
}

fn declaration((name, kind): (&str, OptionKind)) -> UciOptionConfig {
    let name = name.into();
    match kind {
        OptionKind::Check { default } => UciOptionConfig::Check { name, default: Some(default) },
        OptionKind::Spin { default, min, max } => {
            UciOptionConfig::Spin { name, default: Some(default), min: Some(min), max: Some(max) }
        }
        OptionKind::Combo { values } => UciOptionConfig::Combo {
            name,
            default: Some(values[0].into()),
            var: values.iter().copied().map(String::from).collect(),
        },
        OptionKind::Text => UciOptionConfig::String { name, default: Some("<empty>".into()) },
        OptionKind::Button => UciOptionConfig::Button { name },
    }
}

/// An `info string` that is one short, printable line, whatever `text` quotes.
pub fn notice(text: &str) -> UciMessage {
    let mut letters: Vec<_> =
        text.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    if letters.len() > 2 * NOTICE_END {
        letters.splice(NOTICE_END..letters.len() - NOTICE_END, " ... ".chars());
    }
    UciMessage::info_string(String::from_iter(letters))
}

/// The settings for writing the events of one search.
#[derive(Clone, Copy)]
pub struct Format<'a> {
    /// The position that is searched. Converting a score to centipawns depends on its material.
    pub root: &'a Position,
    pub style: CastlingStyle,
    pub shows_wdl: bool,
}

/// The line for one event of a search.
pub fn event(event: &Event, format: Format) -> String {
    let style = format.style;
    let attributes = match *event {
        Event::Line(ref line, statistics) => line_attributes(line, statistics, format),
        Event::CurrentMove { depth, mv, number } => {
            vec![
                Attribute::Depth(byte(depth)),
                any("currmove", mv.uci(style)),
                any("currmovenumber", number),
            ]
        }
        Event::NoLegalMove { mated } => {
            let score = if mated { Attribute::from_mate(0) } else { Attribute::from_centipawns(0) };
            vec![Attribute::Depth(0), score]
        }
        Event::NoMate { moves } => {
            return notice(&format!("there is no mate in {moves}")).to_string();
        }
        Event::Notice(ref text) => return notice(text).to_string(),
        Event::Finished { best: None, .. } => return NO_MOVE.into(),
        Event::Finished { best: Some(best), ponder } => return best_move(best, ponder, style),
    };
    UciMessage::Info(attributes).to_string()
}

fn line_attributes(line: &Line, statistics: Statistics, format: Format) -> Vec<Attribute> {
    let moves: Vec<_> = line.moves.iter().map(|mv| mv.uci(format.style)).collect();
    let pv = moves.iter().map(|text| coordinates(text)).collect::<Option<_>>();
    let mut attributes = vec![
        Attribute::Depth(byte(line.depth)),
        Attribute::SelDepth(byte(line.selective_depth)),
        Attribute::MultiPv(line.rank as u16),
        score(line.score, line.bound, format.root),
    ];
    if format.shows_wdl {
        attributes.push(any("wdl", line.score.wdl(format.root)));
    }
    attributes.extend([
        Attribute::Nodes(statistics.nodes),
        Attribute::Nps(per_second(statistics.nodes, statistics.elapsed)),
        Attribute::HashFull(statistics.hash_full as u16),
        Attribute::TbHits(statistics.tablebase_hits),
        Attribute::Time(vampirc_uci::Duration::from_std(statistics.elapsed).unwrap_or_default()),
        pv.map_or_else(|| any("pv", moves.join(" ")), Attribute::Pv),
    ]);
    attributes
}

fn score(score: Score, bound: Bound, root: &Position) -> Attribute {
    // The crate writes a bound for `Some(false)` too.
    let [lower_bound, upper_bound] =
        [Bound::Lower, Bound::Upper].map(|side| (bound == side).then_some(true));
    match score.mate_in_moves().map(|moves| i8::try_from(moves).or(Err(moves))) {
        None => Attribute::Score {
            cp: Some(score.centipawns(root)),
            mate: None,
            lower_bound,
            upper_bound,
        },
        Some(Ok(moves)) => {
            Attribute::Score { cp: None, mate: Some(moves), lower_bound, upper_bound }
        }
        Some(Err(moves)) => {
            let bound =
                Attribute::Score { cp: None, mate: None, lower_bound, upper_bound }.to_string();
            any("score", format_args!("mate {moves}{}", bound.trim_start_matches("score")))
        }
    }
}

fn any(name: &str, value: impl ToString) -> Attribute {
    Attribute::Any(name.into(), value.to_string())
}

fn byte(plies: u32) -> u8 {
    plies.try_into().unwrap_or(u8::MAX)
}

fn best_move(best: Move, ponder: Option<Move>, style: CastlingStyle) -> String {
    let (best, ponder) = (best.uci(style), ponder.map(|mv| mv.uci(style)));
    match (coordinates(&best), ponder.as_deref().map(coordinates)) {
        (Some(best), None) => UciMessage::best_move(best).to_string(),
        (Some(best), Some(Some(ponder))) => {
            UciMessage::best_move_with_ponder(best, ponder).to_string()
        }
        _ => format!(
            "bestmove {best}{}",
            ponder.map(|ponder| format!(" ponder {ponder}")).unwrap_or_default()
        ),
    }
}

/// The crate's form of a move, unless it is `O-O` or `O-O-O`.
fn coordinates(text: &str) -> Option<UciMove> {
    let square = |at: usize| {
        Some(UciSquare::from(text.chars().nth(at)?, text.get(at + 1..at + 2)?.parse().ok()?))
    };
    Some(UciMove { from: square(0)?, to: square(2)?, promotion: text.get(4..)?.parse().ok() })
}

/// Nodes a second.
pub fn per_second(nodes: u64, elapsed: Duration) -> u64 {
    (u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1)).try_into().unwrap_or(u64::MAX)
}

/// The answer to `d`.
pub fn diagram(game: &Game, chess960: bool) -> String {
    let position = game.position();
    let fen = if chess960 { position.shredder_fen() } else { position.fen() };
    let outcome = game.outcome().map(|outcome| format!("\nResult: {outcome}")).unwrap_or_default();
    format!("{position}\nFen: {fen}\nKey: {:016X}{outcome}", position.key())
}

/// The answer to `eval`, for a score from the mover's side.
pub fn evaluation(game: &Game, score: Score) -> String {
    let sign = if game.position().side_to_move() == Color::White { 1 } else { -1 };
    format!("Evaluation: {:+} (White's side)", Pawns(sign * score.centipawns(game.position())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(score: Score, bound: Bound) -> Attribute {
        super::score(score, bound, &Position::start())
    }

    #[test]
    fn a_bound_is_written_only_where_there_is_one() {
        let written = [Bound::Exact, Bound::Lower, Bound::Upper]
            .map(|bound| score(Score::DRAW, bound).to_string());
        assert_eq!(written, ["score cp 0", "score cp 0 lowerbound", "score cp 0 upperbound"]);
    }

    #[test]
    fn a_mate_may_be_longer_than_a_byte() {
        assert_eq!(score(Score::mate_at(253), Bound::Exact).to_string(), "score mate 127");
        assert_eq!(score(Score::mate_at(255), Bound::Exact).to_string(), "score mate 128");
        assert_eq!(
            score(Score::mated_at(600), Bound::Upper).to_string(),
            "score mate -300 upperbound"
        );
    }

    #[test]
    fn currmovenumber_is_spelled_in_full() {
        let root = &Position::start();
        let (mv, style) = (root.parse_move("e4").unwrap(), CastlingStyle::TwoSquares);
        let written = event(
            &Event::CurrentMove { depth: 300, mv, number: 2 },
            Format { root, style, shows_wdl: false },
        );
        assert_eq!(written, "info depth 255 currmove e2e4 currmovenumber 2");
    }

    #[test]
    fn the_handshake_has_an_author_and_spells_an_empty_default() {
        assert!(handshake().contains("\nid author the Rokade authors\n"));
        assert!(handshake().contains("\noption name EvalFile type string default <empty>\n"));
    }

    #[test]
    fn promotions_and_letters_in_a_best_move() {
        let position = Position::from_fen("4k2r/P7/8/8/8/8/8/4K3 w k").unwrap();
        let promotion = position.parse_move("a8=N").unwrap();
        let castling = position.play(promotion).parse_move("O-O").ok();
        assert_eq!(
            best_move(promotion, castling, CastlingStyle::TwoSquares),
            "bestmove a7a8n ponder e8g8"
        );
        assert_eq!(
            best_move(promotion, castling, CastlingStyle::Letters),
            "bestmove a7a8n ponder O-O"
        );
    }

    #[test]
    fn days_of_search_do_not_overflow_the_speed() {
        assert_eq!(
            per_second(1_000_000_000 * 864_000, Duration::from_secs(864_000)),
            1_000_000_000
        );
        assert_eq!(per_second(0, Duration::ZERO), 0);
    }
}
