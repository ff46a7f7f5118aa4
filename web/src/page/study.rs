//! A position or a game with the user's own variations.

use std::iter::successors;

use rokade::Text;
use rokade::chess::{Game, Position};
use rokade::coach::advice::Coach;
use rokade::coach::notation::Notation;
use rokade::coach::review::Grade;
use rokade::record::pgn::glyph_symbol;
use rokade::record::{GameResult, GameTree, NodeId};
use rokade::sparring::{Ending, Remark, Tone, sentence};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::board::{self, Legal, Step};
use super::search::Line;
use super::setup::read_fen;
use super::{cause, files};

/// More moves than these would make each change slow to draw.
const MOST_MOVES: usize = 5000;
const TERMINATION: &str = "Termination";

/// Where a study begins. The request's file has the FEN or the PGN, or nothing for a new game.
#[derive(Deserialize, Tsify)]
pub struct Source {
    /// The move to show: its place among those of the view, or else its ply in the main line.
    index: Option<usize>,
    ply: Option<usize>,
}

/// Moves are named by their place in the last view that had them.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum StudyAction {
    Go(usize),
    Play(Vec<String>),
    Remove,
    Promote,
    Why,
}

/// A position of a lesson, with the moves that have been tried in it.
#[derive(Deserialize, Tsify)]
pub struct Example {
    fen: String,
    moves: Vec<String>,
}

pub struct Study {
    tree: GameTree,
    current: NodeId,
    remarks: Vec<Remark>,
    /// The game as it was opened: its last move, its result and its tag `Termination`.
    played: (NodeId, GameResult, Option<String>),
}

#[derive(Serialize, Tsify)]
pub struct StudyView {
    /// All the moves, if they have changed, in the order of PGN.
    tree: Option<StudyTree>,
    index: usize,
    step: Step,
    legal: Vec<Legal>,
    line: Line,
    ending: Option<String>,
    remarks: Vec<board::Remark>,
}

#[derive(Serialize, Tsify)]
struct StudyTree {
    nodes: Vec<StudyNode>,
    entry: files::Entry,
}

#[derive(Serialize, Tsify)]
struct StudyNode {
    step: Step,
    parent: Option<usize>,
    /// How deep its variation is nested.
    depth: usize,
    glyphs: Vec<String>,
    comments_before: Vec<String>,
    comments: Vec<String>,
}

impl Source {
    pub fn open(&self, file: &[u8]) -> Result<Study, String> {
        let decoded = Text::new(file.into());
        let text = decoded.as_str();
        let first_word = text.split_whitespace().next();
        let mut study = match first_word {
            None => Study::new(GameTree::new(Position::start())),
            Some(_) if is_fen(text) => Study::of_fen(text)?,
            Some(_) => Study::new(files::first_game(file)?),
        };
        files::take_marks(&mut study.tree);
        study.remarks.extend(files::code_page(file).map(super::cause).map(Remark::plain));
        let order = study.order();
        if study.count_moves() > MOST_MOVES {
            return Err(format!("That game has over {MOST_MOVES} moves with its variations."));
        }
        let listed = self.index.and_then(|index| Some(order.get(index)?.0));
        let played = study.tree.main_line().take(self.ply.unwrap_or(usize::MAX)).last();
        study.current = listed.or(played).unwrap_or(GameTree::ROOT);
        Ok(study)
    }
}

/// A FEN has a word of pieces and digits with strokes between its ranks. In PGN only a tag, a
/// comment or a draw has a stroke.
fn is_fen(text: &str) -> bool {
    let is_board = |word: &str| {
        let fitting = word.chars().filter(|&letter| "pnbrqkPNBRQK12345678/".contains(letter));
        word.matches('/').count() > 2 && 4 * fitting.count() > 3 * word.len()
    };
    !text.contains(['[', '{']) && text.replace("1/2-1/2", "").split_whitespace().any(is_board)
}

impl Example {
    pub fn view(&self, notation: Notation) -> Result<StudyView, String> {
        let mut study = Study::of_fen(&self.fen)?;
        study.play(&self.moves, notation);
        Ok(study.view(false, notation))
    }
}

impl Study {
    fn new(tree: GameTree) -> Self {
        let end = tree.main_line().last().unwrap_or(GameTree::ROOT);
        let played = (end, tree.result(), tree.tag(TERMINATION).map(String::from));
        Self { tree, current: GameTree::ROOT, remarks: Vec::new(), played }
    }

    fn of_fen(text: &str) -> Result<Self, String> {
        let (position, repairs) = read_fen(text)?;
        let remarks = repairs.into_iter().map(Remark::plain).collect();
        Ok(Self { remarks, ..Self::new(GameTree::new(position)) })
    }

    pub fn act(&mut self, action: StudyAction, notation: Notation) -> Result<StudyView, String> {
        let may_change = !matches!(action, StudyAction::Go(_) | StudyAction::Why);
        match action {
            StudyAction::Go(index) => {
                self.current = self.order().get(index).map_or(self.current, |node| node.0);
            }
            StudyAction::Play(moves) if self.count_moves() + moves.len() > MOST_MOVES => {
                return Err(format!("An analysis has room for {MOST_MOVES} moves."));
            }
            StudyAction::Play(moves) => self.play(&moves, notation),
            StudyAction::Remove => {
                self.tree.remove(self.current);
                self.current = self.tree.parent(self.current).unwrap_or(GameTree::ROOT);
            }
            StudyAction::Promote => self.tree.promote(self.current),
            StudyAction::Why => self.explain(notation)?,
        }
        if may_change {
            self.settle_result();
        }
        Ok(self.view(may_change, notation))
    }

    /// The game's result holds while the main line has all its moves, and no other ending.
    fn settle_result(&mut self) {
        let (last, result, termination) = self.played.clone();
        let line = Vec::from_iter([GameTree::ROOT].into_iter().chain(self.tree.main_line()));
        let end = line[line.len() - 1];
        let outcome = self.game(end).outcome().filter(|_| end != last);
        let holds = outcome.is_none() && line.contains(&last);
        self.tree.set_result(match outcome.map(|outcome| Ending::OnBoard(outcome).winner()) {
            Some(Some(winner)) => GameResult::Win(winner),
            Some(None) => GameResult::Draw,
            None if holds => result,
            None => GameResult::Unknown,
        });
        match termination.filter(|_| holds) {
            Some(text) => self.tree.set_tag(TERMINATION, &text),
            None => self.tree.remove_tag(TERMINATION),
        }
    }

    /// Follows the moves that the tree has, and adds the others.
    fn play(&mut self, moves: &[String], notation: Notation) {
        for text in moves {
            let mv = match board::read_move(self.tree.position(self.current), text, notation) {
                Ok(mv) => mv,
                Err(refusal) => return self.remarks.push(refusal),
            };
            let mut children = self.tree.children(self.current).iter().copied();
            let known = children.find(|&child| self.tree.last_move(child) == Some(mv));
            let added = known.or_else(|| self.tree.add_move(self.current, mv).ok());
            self.current = added.unwrap_or(self.current);
        }
    }

    fn explain(&mut self, notation: Notation) -> Result<(), String> {
        let last = self.tree.parent(self.current).zip(self.tree.last_move(self.current));
        let (parent, mv) = last.ok_or("There is no move to explain yet.")?;
        let why = Coach::new().map_err(cause)?.why(&self.game(parent), mv, Grade::Inaccuracy);
        self.remarks.push(Remark::new(Tone::Idea, why.describe_idea(&notation)));
        Ok(())
    }

    fn line(&self, node: NodeId) -> Line {
        let path = Vec::from_iter(successors(Some(node), |&node| self.tree.parent(node)));
        let moves = path.into_iter().rev().skip(1).map(|node| self.tree.last_move(node));
        Line::new(self.tree.position(GameTree::ROOT), moves)
    }

    fn game(&self, node: NodeId) -> Game {
        self.line(node).game().expect("the tree's moves are legal")
    }

    /// Each node, with its parent's place and its depth. A move's alternatives come before its sequel.
    fn order(&self) -> Vec<(NodeId, Option<usize>, usize)> {
        let (mut order, mut waiting) = (Vec::new(), vec![(GameTree::ROOT, None, 0)]);
        while let Some((node, parent, depth)) = waiting.pop() {
            let index = Some(order.len());
            order.push((node, parent, depth));
            waiting.extend(self.tree.children(node).first().map(|&next| (next, index, depth)));
            let siblings = self.tree.parent(node).map(|parent| self.tree.children(parent));
            if let Some((_, others)) =
                siblings.and_then(<[_]>::split_first).filter(|all| *all.0 == node)
            {
                waiting.extend(others.iter().rev().map(|&other| (other, parent, depth + 1)));
            }
        }
        order
    }

    fn count_moves(&self) -> usize {
        self.order().len() - 1
    }

    fn step(&self, node: NodeId, notation: Notation) -> Step {
        match self.tree.parent(node).map(|parent| self.tree.position(parent)) {
            Some(before) => Step::after(before, self.tree.last_move(node), notation),
            None => Step::at(self.tree.position(node)),
        }
    }

    pub fn view(&mut self, has_changed: bool, notation: Notation) -> StudyView {
        let (remarks, order) = (board::remarks(self.remarks.drain(..)), self.order());
        let node = |&(node, parent, depth): &(NodeId, Option<usize>, usize)| {
            let notes = self.tree.annotations(node);
            StudyNode {
                step: self.step(node, notation),
                parent,
                depth,
                glyphs: notes.glyphs.iter().map(|&glyph| glyph_symbol(glyph)).collect(),
                comments_before: notes.comments_before.clone(),
                comments: notes.comments.clone(),
            }
        };
        let tree = || StudyTree {
            nodes: order.iter().map(node).collect(),
            entry: files::Entry::of(&self.tree),
        };
        let outcome = self.game(self.current).outcome();
        StudyView {
            tree: has_changed.then(tree),
            index: order.iter().position(|node| node.0 == self.current).unwrap_or(0),
            step: self.step(self.current, notation),
            legal: Legal::all(self.tree.position(self.current), notation),
            line: self.line(self.current),
            ending: outcome.map(|outcome| sentence(Ending::OnBoard(outcome))),
            remarks,
        }
    }
}
