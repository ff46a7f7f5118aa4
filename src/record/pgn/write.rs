//! Writing a game in PGN's export format.

use std::fmt;

use crate::chess::{Color, Position};
use crate::io::wrap;
use crate::record::{GameTree, NodeId, tags};

/// Writes the game in PGN's export format, with a line end after the result. In a file, put a blank
/// line between games. The tags `FEN`, `SetUp` and `Variant` are made to fit the starting position.
impl fmt::Display for GameTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in exported_tags(self).tags() {
            writeln!(f, "{}", tag(name, value))?;
        }
        let mut movetext = Movetext::new(self, true);
        movetext.add_annotations(GameTree::ROOT);
        writeln!(f, "\n{}", wrap(movetext.finish_after(GameTree::ROOT), ""))
    }
}

/// A tag pair, with its brackets.
pub fn tag(name: &str, value: &str) -> String {
    format!("[{name} \"{}\"]", tags::escape(value))
}

/// A game that has only the tags of `game`, completed as the export format wants.
fn exported_tags(game: &GameTree) -> GameTree {
    let start = game.position(GameTree::ROOT);
    let mut header = GameTree::new(*start);
    let missing = tags::ROSTER.into_iter().filter(|(name, _)| game.tag(name).is_none());
    for (name, value) in missing.chain(game.tags()) {
        header.add_tag(name, value);
    }
    if *start != Position::start() || game.tag("FEN").is_some() {
        header.set_tag("SetUp", "1");
        if game.tag("FEN").is_none_or(|fen| Position::from_fen(fen) != Ok(*start)) {
            header.set_tag("FEN", &start.fen());
        }
    }
    if needs_chess960(start) && game.tag("Variant").is_none() {
        header.set_tag("Variant", "Chess960");
    }
    header
}

/// Whether a side can castle in a way that standard chess does not have.
fn needs_chess960(position: &Position) -> bool {
    position.castling_rooks().into_iter().any(|rook| {
        ![0, 7].contains(&rook.file()) || position.king(position.piece_on(rook).color()).file() != 4
    })
}

/// A game's moves and annotations, as the words that lines are filled with.
pub struct Movetext<'a> {
    game: &'a GameTree,
    words: Vec<String>,
    /// Whether a move of Black's would need its number, because no move comes right before it.
    needs_number: bool,
}

/// What is left to write. A stack of these takes the place of recursion, which could overflow.
enum Step {
    MovesAfter(NodeId),
    OpenVariation(NodeId),
    CloseVariation,
}

impl<'a> Movetext<'a> {
    /// Empty movetext. `needs_number` is false if it will directly follow a move.
    pub fn new(game: &'a GameTree, needs_number: bool) -> Self {
        Self { game, words: Vec::new(), needs_number }
    }

    /// Adds all that comes after `node`, down to the termination marker, and returns the words.
    pub fn finish_after(mut self, node: NodeId) -> Vec<String> {
        let mut steps = vec![Step::MovesAfter(node)];
        while let Some(step) = steps.pop() {
            match step {
                Step::MovesAfter(node) => {
                    let [next, others @ ..] = self.game.children(node) else { continue };
                    self.add_move(*next);
                    steps.push(Step::MovesAfter(*next));
                    steps.extend(others.iter().rev().map(|&other| Step::OpenVariation(other)));
                }
                Step::OpenVariation(node) => {
                    self.add_note("(");
                    self.add_move(node);
                    steps.extend([Step::CloseVariation, Step::MovesAfter(node)]);
                }
                Step::CloseVariation => self.add_note(")"),
            }
        }
        self.words.push(self.game.result().to_string());
        self.words
    }

    fn add_move(&mut self, node: NodeId) {
        let game = self.game;
        self.add_comments(&game.annotations(node).comments_before);
        let before = game.position(game.parent(node).expect("a child has a parent"));
        let san = game.last_move(node).map_or("--".into(), |mv| before.san(mv));
        self.words.push(match before.side_to_move() {
            Color::White => format!("{}. {san}", before.fullmove_number()),
            Color::Black if self.needs_number => format!("{}... {san}", before.fullmove_number()),
            Color::Black => san,
        });
        self.needs_number = false;
        self.add_annotations(node);
    }

    fn add_annotations(&mut self, node: NodeId) {
        let annotations = self.game.annotations(node);
        self.words.extend(annotations.glyphs.iter().map(|glyph| format!("${glyph}")));
        self.add_comments(&annotations.comments);
    }

    fn add_comments(&mut self, comments: &[String]) {
        for comment in comments {
            self.add_note("{");
            for word in comment.replace('{', "(").replace('}', ")").split_ascii_whitespace() {
                match self.words.last_mut() {
                    // Some programs skip a line that starts with `%`, even inside a comment.
                    Some(last) if word.starts_with('%') => last.extend([" ", word]),
                    _ => self.words.push(word.into()),
                }
            }
            self.add_note("}");
        }
    }

    fn add_note(&mut self, word: &str) {
        self.words.push(word.into());
        self.needs_number = true;
    }
}
