//! Tactics in plain words.

use std::fmt;

use super::{Motif, Payoff, Tactic, Trade, Variation};
use crate::chess::{Color, Kind, Move, Position};

/// How moves are written for a reader.
pub trait Spelling {
    /// A move in algebraic notation: `Nf3`.
    fn san(&self, position: &Position, mv: Move) -> String;

    /// A move with its number: `1. Nf3` or `1... Nf6`.
    fn numbered(&self, position: &Position, mv: Move) -> String {
        let dots = [".", "..."][position.side_to_move()];
        format!("{}{dots} {}", position.fullmove_number(), self.san(position, mv))
    }

    /// A sequence of moves. A move of Black's gets its number only if it comes first.
    fn run(&self, plies: &[(Position, Move)]) -> Vec<String> {
        let write = |(index, (position, mv)): (usize, &(Position, Move))| {
            if index == 0 || position.side_to_move() == Color::White {
                self.numbered(position, *mv)
            } else {
                self.san(position, *mv)
            }
        };
        plies.iter().enumerate().map(write).collect()
    }
}

/// The piece letters of PGN.
pub struct English;

impl Spelling for English {
    fn san(&self, position: &Position, mv: Move) -> String {
        position.san(mv)
    }
}

impl Variation {
    /// Its moves, with their numbers.
    pub fn written(&self, spelling: &dyn Spelling) -> String {
        spelling.run(self.plies()).join(" ")
    }
}

/// As after "wins" or "loses": `a rook and two pawns for a knight`.
impl fmt::Display for Trade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [won, given] = self.pieces().map(|pieces| Vec::from_iter(pieces.into_iter().map(name)));
        let new_queen = self.has_new_queen().then(|| "a new queen".into());
        write!(f, "{}", list(&Vec::from_iter(new_queen.into_iter().chain(won))))?;
        if given.is_empty() { Ok(()) } else { write!(f, " for {}", list(&given)) }
    }
}

fn name((kind, count): (Kind, i32)) -> String {
    if count == 1 { format!("a {kind}") } else { format!("{} {kind}s", number(count)) }
}

/// A count, as a word if it is small.
pub fn number(count: i32) -> String {
    let words = ["none", "one", "two", "three", "four", "five"];
    words.get(count as usize).map_or_else(|| count.to_string(), |&word| word.into())
}

fn list(names: &[String]) -> String {
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// As a noun: `a back-rank mate in 2`, or the material.
impl fmt::Display for Payoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mate { moves, back_rank: true } => write!(f, "a back-rank mate in {moves}"),
            Self::Mate { moves, back_rank: false } => write!(f, "mate in {moves}"),
            Self::Material(trade) => trade.fmt(f),
        }
    }
}

impl Motif {
    /// What the move does, to follow it in a sentence: `is a fork of king and rook`.
    fn predicate(self) -> String {
        match self {
            Self::Hanging(piece) => format!("takes the hanging {} on {}", piece.kind, piece.square),
            Self::Fork(first, second) if first.kind == second.kind => {
                format!("is a fork of two {}s", first.kind)
            }
            Self::Fork(first, second) => format!("is a fork of {} and {}", first.kind, second.kind),
            Self::Pin(front, back) => format!("is a pin of {front} to the {}", back.kind),
            Self::UsesPin(front, back) => format!("uses the pin of {front} to the {}", back.kind),
            Self::Skewer(front, back) => format!("is a skewer of {} and {}", front.kind, back.kind),
            Self::DiscoveredAttack(slider, target) => {
                format!("is a discovered attack by {slider} against {target}")
            }
            Self::Deflection(front, back) => format!("lures {front} away from shielding {back}"),
            Self::Trap(piece) => format!("leaves {piece} trapped"),
            Self::MateThreat(square) => format!("threatens mate on {square}"),
            Self::Promotion(kind) => format!("promotes the pawn to a {kind}"),
        }
    }

    /// The same, to follow a comma: `a fork of king and rook`, or `which leaves it trapped`.
    fn apposition(self) -> String {
        let predicate = self.predicate();
        predicate.strip_prefix("is ").map_or_else(|| format!("which {predicate}"), String::from)
    }
}

impl Tactic {
    /// The whole tactic, to follow a verb such as "allows" or "misses". It ends in a full stop.
    pub fn describe(&self, spelling: &dyn Spelling) -> String {
        self.describe_as(spelling, self.trade())
    }

    /// Like [`Tactic::describe`], but it is said to win `trade`, which may count a capture that came
    /// before it.
    pub fn describe_as(&self, spelling: &dyn Spelling, trade: Option<Trade>) -> String {
        let (first, line) = (self.san(spelling, 0), self.line.written(spelling));
        let (opening, others) = match (self.payoff, &self.motifs[..]) {
            (mate @ Payoff::Mate { .. }, all) => (format!("{mate}: {line}."), all),
            (_, [(0, _), others @ ..]) => {
                (format!("{}.{}", self.gist(spelling), self.result(&line, trade)), others)
            }
            (_, [(_, Motif::Promotion(_))]) => {
                (format!("{first}, after which a pawn promotes: {line}."), &[][..])
            }
            (own, all) => match self.only_capture() {
                Some(piece) => (format!("{first}, which takes {piece}."), all),
                None => {
                    let gain = trade.map_or(own, Payoff::Material);
                    (format!("{first}, which wins {gain}: {line}."), all)
                }
            },
        };
        opening + &self.sentences_on(others, spelling)
    }

    /// A sentence on the motifs of each move, if they win a piece. Each follows a space.
    pub fn patterns(&self, spelling: &dyn Spelling) -> String {
        let counts = self.has_pattern() && self.trade().is_some_and(Trade::wins_a_piece);
        self.sentences_on(if counts { &self.motifs } else { &[] }, spelling)
    }

    /// Its first move, and that move's motif if it has one: `Nc7+, a fork of king and rook`.
    pub fn gist(&self, spelling: &dyn Spelling) -> String {
        match self.motifs[..] {
            [(0, motif), ..] => format!("{}, {}", self.san(spelling, 0), motif.apposition()),
            _ => self.san(spelling, 0),
        }
    }

    fn sentences_on(&self, motifs: &[(usize, Motif)], spelling: &dyn Spelling) -> String {
        let sentences = motifs.chunk_by(|(first, _), (second, _)| first == second).map(|motifs| {
            let predicates = Vec::from_iter(motifs.iter().map(|(_, motif)| motif.predicate()));
            format!(" Here {} {}.", self.san(spelling, motifs[0].0), predicates.join(", and "))
        });
        sentences.collect()
    }

    /// The sentence that follows the motif of the first move, unless that says it all.
    fn result(&self, line: &str, trade: Option<Trade>) -> String {
        match (self.only_capture(), trade) {
            (Some(piece), _) if self.hanging().is_none() => format!(" It takes {piece}."),
            _ if self.line.len() == 1 => String::new(),
            (_, Some(trade)) => format!(" It wins {trade}: {line}."),
            (_, None) => format!(" The line is {line}."),
        }
    }

    /// The move at `ply`.
    pub fn san(&self, spelling: &dyn Spelling, ply: usize) -> String {
        let (position, mv) = &self.line.plies()[ply];
        spelling.san(position, *mv)
    }
}
