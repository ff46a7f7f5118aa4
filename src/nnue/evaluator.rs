//! One search thread's sums of rows, for each position along the line that it is searching.

use std::sync::Arc;

use super::Network;
use super::head::ACTIVATION;
use super::rows::{Tile, fuse};
use super::snapshot::Snapshot;
use super::sparse::Inputs;
use super::view::{Change, Feature, View};
use super::weights::head_index;
use crate::chess::{Color, Kind, Move, Position};
use crate::cpu::Tier;

/// How many moves may be pushed at once.
pub const MAX_PUSHES: usize = 256;

/// What is known of one position on the line.
#[derive(Clone, Copy)]
struct Frame {
    /// The way here from the frame before.
    change: Change,
    views: [View; 2],
    /// Whether each side's sums have been computed.
    ready: [bool; 2],
}

/// Scores the positions of a search, doing only the work that the moves between them call for.
///
/// Many positions are never scored, so a move is only noted until a score is asked for.
pub struct Evaluator {
    network: Arc<Network>,
    /// The tiles in one side's sums.
    tiles: usize,
    frames: Box<[Frame; MAX_PUSHES + 1]>,
    top: usize,
    /// By frame, then by side.
    sums: Vec<Tile>,
    /// For each view, the last board that was summed afresh, which is usually near the next.
    cached_boards: Vec<Snapshot>,
    cached_sums: Vec<Tile>,
    inputs: Inputs,
}

impl Evaluator {
    /// An evaluator that must be [`reset`](Self::reset) before use.
    pub fn new(network: Arc<Network>) -> Self {
        let (views, nothing) = (View::count(&network.shape), Feature::default());
        let frame = Frame {
            change: Change::Quiet { added: nothing, removed: nothing },
            views: [View::default(); 2],
            ready: [false; 2],
        };
        Self {
            tiles: network.biases.len(),
            frames: Box::new([frame; _]),
            top: 0,
            sums: network.biases.repeat(2 * (MAX_PUSHES + 1)),
            cached_boards: vec![Snapshot::EMPTY; views],
            cached_sums: network.biases.repeat(views),
            inputs: Inputs::new(network.shape.width),
            network,
        }
    }

    /// The network that gives the scores.
    pub fn network(&self) -> &Arc<Network> {
        &self.network
    }

    /// Starts a new line at `position`.
    pub fn reset(&mut self, position: &Position) {
        let view = |side| View::new(&self.network.shape, side, position.king(side));
        self.top = 0;
        self.frames[0].views = Color::ALL.map(view);
        self.frames[0].ready = [false; 2];
    }

    /// Notes that `mv` is played in `before`, the last position of the line. A pass needs no note.
    #[inline(always)]
    pub fn push(&mut self, before: &Position, mv: Move) {
        let moved = before.piece_at(mv.from()).map_or(Kind::Pawn, |piece| piece.kind());
        let views = self.frames[self.top].views;
        self.top += 1;
        let frame = &mut self.frames[self.top];
        *frame = Frame { change: Change::new(before, mv, moved), views, ready: [false; 2] };
        if moved == Kind::King {
            let mover = before.side_to_move();
            let king = if mv.is_castling() { mv.castling_targets().0 } else { mv.to() };
            frame.views[mover as usize] = View::new(&self.network.shape, mover, king);
        }
    }

    /// Takes back the last move that was pushed.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// The score of `position`, the last of the line, for its side to move. A network from a file
    /// may give any score within ±2²⁶.
    #[inline(always)]
    pub fn evaluate<T: Tier>(&mut self, tier: T, position: &Position) -> i32 {
        // One copy for each tier, however many places in the search ask for a score.
        tier.enter(
            #[inline(always)]
            move || {
                self.update(tier, position, Color::White);
                self.update(tier, position, Color::Black);
                self.score(tier, position)
            },
        )
    }

    #[inline(always)]
    fn score<T: Tier>(&mut self, tier: T, position: &Position) -> i32 {
        let mover = position.side_to_move();
        let (ours, theirs) = (self.start(self.top, mover), self.start(self.top, !mover));
        let ours = self.sums[ours..][..self.tiles].as_flattened();
        let theirs = self.sums[theirs..][..self.tiles].as_flattened();
        self.inputs.activate(tier, ACTIVATION, ours, theirs);
        let head = head_index(position.occupied().count() as usize);
        self.network.heads[head].score(tier, &self.inputs)
    }

    /// Where the sums of `side` in `frame` begin.
    #[inline(always)]
    fn start(&self, frame: usize, side: Color) -> usize {
        (2 * frame + side as usize) * self.tiles
    }

    /// Makes the top frame ready for `side`, from the nearest one that is ready in the same view.
    #[inline(always)]
    fn update<T: Tier>(&mut self, tier: T, position: &Position, side: Color) {
        let view = self.frames[self.top].views[side as usize];
        let mut frame = self.top;
        while !self.frames[frame].ready[side as usize] {
            if frame == 0 || self.frames[frame - 1].views[side as usize] != view {
                return self.refresh(tier, position, side, view);
            }
            frame -= 1;
        }
        while frame < self.top {
            frame += 1;
            self.step(tier, frame, side, view);
        }
    }

    /// Makes `frame` ready for `side` from the frame before.
    #[inline(always)]
    fn step<T: Tier>(&mut self, tier: T, frame: usize, side: Color, view: View) {
        let (tiles, start) = (self.tiles, self.start(frame - 1, side));
        let (source, target) = self.sums[start..].split_at_mut(2 * tiles);
        let (source, target) = (&source[..tiles], &mut target[..tiles]);
        let rows = &*self.network.rows;
        let row = |feature| &rows[usize::from(view.row(feature)) * tiles..][..tiles];
        match self.frames[frame].change {
            Change::Quiet { added, removed } => {
                fuse(tier, target, source, [row(added)], [row(removed)]);
            }
            Change::Capture { added, removed: [mover, victim] } => {
                fuse(tier, target, source, [row(added)], [row(mover), row(victim)]);
            }
            Change::Castling { added, removed } => {
                fuse(tier, target, source, added.map(row), removed.map(row));
            }
        }
        self.frames[frame].ready[side as usize] = true;
    }

    /// Makes the top frame ready for `side` from the cache.
    #[inline(always)]
    fn refresh<T: Tier>(&mut self, tier: T, position: &Position, side: Color, view: View) {
        let difference = self.cached_boards[view.index()].advance(position, |piece, square| {
            view.row(Feature::new(piece.color(), piece.kind(), square))
        });
        let start = self.start(self.top, side);
        let cached = &mut self.cached_sums[view.index() * self.tiles..][..self.tiles];
        difference.apply(tier, cached.as_flattened_mut(), self.network.rows.as_flattened());
        self.sums[start..][..self.tiles].copy_from_slice(cached);
        self.frames[self.top].ready[side as usize] = true;
    }
}
