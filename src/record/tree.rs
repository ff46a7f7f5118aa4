//! A game as a tree of moves, with its tags and annotations.

use std::collections::BTreeMap;
use std::iter::successors;

use super::{GameResult, tags};
use crate::chess::{Move, MoveError, Position};

/// A game with its tags, variations, comments and glyphs. `Display` writes it as PGN.
///
/// Each node is a position, and each node but [`GameTree::ROOT`] was reached by a move. A node's
/// first child goes on with its line, and the other children start variations.
#[derive(Clone, Debug)]
pub struct GameTree {
    /// Each tag's name and value, by its name in lower case. A name may stand several times.
    tags: BTreeMap<String, Vec<(String, String)>>,
    /// A flat list needs no recursion to clone or drop, however deep the variations are nested.
    nodes: Vec<Node>,
}

/// A node of a [`GameTree`]. Using it with another tree than its own, or a clone of that, may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

/// What an annotator has said about a move, or at the root about the whole game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Annotations {
    /// The comments before the move, which introduce a variation.
    pub comments_before: Vec<String>,
    /// The Numeric Annotation Glyphs (NAGs), such as 1 for `!` and 4 for `??`.
    pub glyphs: Vec<u8>,
    /// The comments after the move. PGN cannot quote braces, so they are written as parentheses.
    pub comments: Vec<String>,
}

#[derive(Clone, Debug)]
struct Node {
    position: Position,
    mv: Option<Move>,
    parent: Option<NodeId>,
    children: Vec<NodeId>,
    annotations: Annotations,
}

impl GameTree {
    /// The node of the starting position.
    pub const ROOT: NodeId = NodeId(0);

    /// A game without moves or tags. When it is written, it gets the tags that `start` needs.
    pub fn new(start: Position) -> Self {
        Self { tags: BTreeMap::new(), nodes: vec![Node::new(start, None, None)] }
    }

    /// The value of a tag, or its last value if it stands twice. Names match in either letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(&key(name))?.last().map(|(_, value)| value.as_str())
    }

    /// The name and value of each tag, in the order of PGN's export format.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut all =
            Vec::from_iter(self.tags.values().flatten().map(|(name, value)| (&**name, &**value)));
        all.sort_by_key(|(name, _)| tags::export_order(name));
        all.into_iter()
    }

    /// Adds or changes a tag. A character that a name cannot have becomes `_`.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        self.tags.insert(key(name), vec![(tags::clean_name(name), value.into())]);
    }

    /// Adds a tag after any others of its name, and spells the name as they do.
    pub(super) fn add_tag(&mut self, name: &str, value: &str) {
        let same = self.tags.entry(key(name)).or_default();
        let name = same.first().map_or_else(|| tags::clean_name(name), |first| first.0.clone());
        same.push((name, value.into()));
    }

    /// Removes a tag, if it is there.
    pub fn remove_tag(&mut self, name: &str) {
        self.tags.remove(&key(name));
    }

    /// The result that the `Result` tag gives.
    pub fn result(&self) -> GameResult {
        GameResult::read(self.tag("Result").unwrap_or_default())
    }

    /// Sets the `Result` tag.
    pub fn set_result(&mut self, result: GameResult) {
        self.set_tag("Result", &result.to_string());
    }

    /// The nodes of the moves that were played, in order.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        successors(Some(Self::ROOT), |&node| self.children(node).first().copied()).skip(1)
    }

    /// The moves that were played, up to any null move.
    pub fn moves(&self) -> Vec<Move> {
        self.main_line().map_while(|node| self.last_move(node)).collect()
    }

    /// The position at `node`, after its move.
    pub fn position(&self, node: NodeId) -> &Position {
        &self.nodes[node.0].position
    }

    /// The move that led to `node`. It is `None` at the root and after a null move.
    pub fn last_move(&self, node: NodeId) -> Option<Move> {
        self.nodes[node.0].mv
    }

    /// The node before `node`, unless that is the root.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.0].parent
    }

    /// The nodes after `node`: first the continuation of its line, and then the variations.
    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node.0].children
    }

    /// The comments and glyphs of `node`.
    pub fn annotations(&self, node: NodeId) -> &Annotations {
        &self.nodes[node.0].annotations
    }

    /// The comments and glyphs of `node`, to be changed.
    pub fn annotations_mut(&mut self, node: NodeId) -> &mut Annotations {
        &mut self.nodes[node.0].annotations
    }

    /// Adds `mv` as the last child of `parent`, or fails if it is not legal there.
    pub fn add_move(&mut self, parent: NodeId, mv: Move) -> Result<NodeId, MoveError> {
        let position = self.position(parent).try_play(mv)?;
        Ok(self.add(parent, Some(mv), position))
    }

    /// Adds a null move, which passes the turn, as the last child of `parent`. It fails in check.
    pub fn add_null_move(&mut self, parent: NodeId) -> Result<NodeId, MoveError> {
        let position = self.position(parent).pass().ok_or(MoveError::Illegal("--".into()))?;
        Ok(self.add(parent, None, position))
    }

    /// Cuts `node` and all that follows it out of the game. The root cannot be removed.
    pub fn remove(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            self.nodes[parent.0].children.retain(|&child| child != node);
        }
    }

    /// Makes the line that leads to `node` the main line.
    pub fn promote(&mut self, mut node: NodeId) {
        while let Some(parent) = self.parent(node) {
            self.nodes[parent.0].children.sort_by_key(|&child| child != node);
            node = parent;
        }
    }

    fn add(&mut self, parent: NodeId, mv: Option<Move>, position: Position) -> NodeId {
        let node = NodeId(self.nodes.len());
        self.nodes.push(Node::new(position, mv, Some(parent)));
        self.nodes[parent.0].children.push(node);
        node
    }
}

impl Node {
    fn new(position: Position, mv: Option<Move>, parent: Option<NodeId>) -> Self {
        Self { position, mv, parent, children: Vec::new(), annotations: Annotations::default() }
    }
}

fn key(name: &str) -> String {
    tags::clean_name(name).to_ascii_lowercase()
}
