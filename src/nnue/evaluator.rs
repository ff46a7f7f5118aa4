//! One search thread's accumulators, for each position along the line that it is searching.

use std::sync::Arc;

use super::Network;
use super::accumulator::{Delta, Tile, is_too_far};
use super::board::Board;
use super::features::{Change, Feature, Perspective};
use super::scales::ACTIVATION;
use super::sparse::Inputs;
use super::weights::output_bucket;
use crate::chess::{Color, Kind, Move, Position};
use crate::cpu::Tier;

/// How many moves may be pushed at once.
pub const MAX_PUSHES: usize = 256;

/// What is known of one position on the line.
#[derive(Clone, Copy)]
struct Frame {
    /// This is filled in when the position is scored, or when a move is played in it.
    board: Board,
    /// What the move from the frame before did.
    change: Change,
    perspectives: [Perspective; 2],
    /// Whether each side's accumulator has been computed.
    ready: [bool; 2],
}

/// Scores the positions of a search, doing only the work that the moves between them call for.
///
/// Updates are lazy. Many positions are never scored, so a move is only noted until a score is
/// asked for.
pub struct Evaluator {
    network: Arc<Network>,
    /// How many tiles an accumulator has.
    tiles: usize,
    frames: Box<[Frame; MAX_PUSHES + 1]>,
    top: usize,
    /// By frame, then by side.
    accumulators: Vec<Tile>,
    /// The refresh cache (Finny table): for each perspective, the last board that needed a refresh
    /// and its accumulator. The next such board is usually much like it.
    cached_boards: Vec<Board>,
    cached_accumulators: Vec<Tile>,
    scratch: Box<Scratch>,
    inputs: Inputs,
}

/// The lists that an update fills.
#[derive(Default)]
struct Scratch {
    relations: Delta<2>,
    refreshed_pieces: Delta<1>,
    refreshed_relations: Delta<1>,
}

impl Evaluator {
    /// An evaluator that must be [`reset`](Self::reset) before use.
    pub fn new(network: Arc<Network>) -> Self {
        let (perspectives, nothing) = (Perspective::count(&network.shape), Feature::default());
        let frame = Frame {
            board: Board::EMPTY,
            change: Change::Quiet { added: nothing, removed: nothing },
            perspectives: [Perspective::default(); 2],
            ready: [false; 2],
        };
        Self {
            tiles: network.biases.len(),
            frames: Box::new([frame; _]),
            top: 0,
            accumulators: network.biases.repeat(2 * (MAX_PUSHES + 1)),
            cached_boards: vec![Board::EMPTY; perspectives],
            cached_accumulators: network.biases.repeat(perspectives),
            scratch: Box::default(),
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
        let perspective = |side| Perspective::new(&self.network.shape, side, position.king(side));
        self.top = 0;
        self.frames[0].perspectives = Color::ALL.map(perspective);
        self.frames[0].ready = [false; 2];
    }

    /// Notes that `mv` is played in `before`, the last position of the line. A null move leaves the
    /// board as it is, and needs no note.
    #[inline(always)]
    pub fn push(&mut self, before: &Position, mv: Move) {
        let parent = &mut self.frames[self.top];
        if parent.ready == [false; 2] {
            parent.board = Board::of(before);
        }
        let perspectives = parent.perspectives;
        self.top += 1;
        let frame = &mut self.frames[self.top];
        frame.change = Change::new(before, mv);
        frame.perspectives = perspectives;
        frame.ready = [false; 2];
        if before.piece_on(mv.from()).kind() == Kind::King {
            let mover = before.side_to_move();
            let king = if mv.is_castling() { mv.castling_targets().0 } else { mv.to() };
            frame.perspectives[mover] = Perspective::new(&self.network.shape, mover, king);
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
        // This makes one copy of the code for each tier, however many callers there are.
        tier.enter(
            #[inline(always)]
            move || {
                self.frames[self.top].board = Board::of(position);
                self.update(tier);
                self.score(tier, position)
            },
        )
    }

    #[inline(always)]
    fn score<T: Tier>(&mut self, tier: T, position: &Position) -> i32 {
        let mover = position.side_to_move();
        let (ours, theirs) = (self.start(self.top, mover), self.start(self.top, !mover));
        let ours = self.accumulators[ours..][..self.tiles].as_flattened();
        let theirs = self.accumulators[theirs..][..self.tiles].as_flattened();
        self.inputs.activate(tier, ACTIVATION, ours, theirs);
        let bucket = output_bucket(position.occupied().count() as usize);
        self.network.output_buckets[bucket].score(tier, &self.inputs)
    }

    /// Where the accumulator of `side` in `frame` begins.
    #[inline(always)]
    fn start(&self, frame: usize, side: Color) -> usize {
        (2 * frame + side as usize) * self.tiles
    }

    /// Makes both accumulators of the top frame ready. The sides share the search for relations.
    #[inline(always)]
    fn update<T: Tier>(&mut self, tier: T) {
        let mut bases = [0; 2];
        for side in Color::ALL {
            bases[side] = self.base(tier, side);
        }
        for frame in bases[0].min(bases[1]) + 1..=self.top {
            self.prefetch_piece_rows(frame);
            self.find_relation_rows(frame);
            // The piece rows go first, which gives the relation rows time to arrive.
            for side in Color::ALL {
                if frame > bases[side] {
                    self.move_pieces(tier, frame, side);
                }
            }
            for side in Color::ALL {
                if frame > bases[side] {
                    self.change_relations(tier, frame, side);
                }
            }
        }
    }

    /// The last frame in which `side` is ready and has its present perspective. If there is none,
    /// the first frame with that perspective is refreshed, so that its other children can use it.
    #[inline(always)]
    fn base<T: Tier>(&mut self, tier: T, side: Color) -> usize {
        let perspective = self.frames[self.top].perspectives[side];
        let mut frame = self.top;
        while !self.frames[frame].ready[side] {
            if frame == 0 || self.frames[frame - 1].perspectives[side] != perspective {
                tier.enter(
                    #[inline(always)]
                    || self.refresh(tier, frame, side),
                );
                break;
            }
            frame -= 1;
        }
        frame
    }

    /// Starts to fetch the rows of the piece that has arrived, which are seldom in the cache.
    #[inline(always)]
    fn prefetch_piece_rows(&self, frame: usize) {
        let Frame { change, perspectives, .. } = &self.frames[frame];
        let (Change::Quiet { added, .. }
        | Change::Capture { added, .. }
        | Change::Castling { added: [added, _], .. }) = *change;
        for perspective in perspectives {
            self.network.pieces.prefetch(perspective.piece_row(added));
        }
    }

    /// Lists, for both sides, the relation rows by which `frame` differs from the one before.
    #[inline(always)]
    fn find_relation_rows(&mut self, frame: usize) {
        let (before, after) = (&self.frames[frame - 1], &self.frames[frame]);
        let [white, black] = after.perspectives;
        self.network.relations.find_rows(
            [&before.board, &after.board],
            [white.orientation, black.orientation],
            &mut self.scratch.relations,
        );
    }

    /// The first half of the incremental update: the frame before, with the move's piece rows.
    #[inline(always)]
    fn move_pieces<T: Tier>(&mut self, tier: T, frame: usize, side: Color) {
        let (tiles, start) = (self.tiles, self.start(frame - 1, side));
        let (source, target) = self.accumulators[start..].split_at_mut(2 * tiles);
        let (accumulators, pieces) = ((&source[..tiles], target), &self.network.pieces);
        let perspective = self.frames[frame].perspectives[side];
        let row = |feature| perspective.piece_row(feature);
        // Each kind of move gets a loop of its own, in which the rows are unrolled.
        match self.frames[frame].change {
            Change::Quiet { added, removed } => {
                pieces.step(tier, accumulators, [row(added)], [row(removed)]);
            }
            Change::Capture { added, removed: [mover, victim] } => {
                pieces.step(tier, accumulators, [row(added)], [row(mover), row(victim)]);
            }
            Change::Castling { added, removed } => {
                pieces.step(tier, accumulators, added.map(row), removed.map(row));
            }
        }
    }

    /// The second half, which makes `side` ready in `frame`.
    #[inline(always)]
    fn change_relations<T: Tier>(&mut self, tier: T, frame: usize, side: Color) {
        let start = self.start(frame, side);
        let accumulator = &mut self.accumulators[start..];
        self.network.relations.apply(tier, accumulator, &self.scratch.relations, side as usize);
        self.frames[frame].ready[side] = true;
    }

    /// Makes `side` ready in `frame` from the refresh cache.
    #[inline(always)]
    fn refresh<T: Tier>(&mut self, tier: T, frame: usize, side: Color) {
        let start = self.start(frame, side);
        let Frame { board, perspectives, ready, .. } = &mut self.frames[frame];
        let perspective = perspectives[side];
        let old = &mut self.cached_boards[perspective.index()];
        let cached =
            &mut self.cached_accumulators[perspective.index() * self.tiles..][..self.tiles];
        if is_too_far(old, board) {
            *old = Board::EMPTY;
            cached.copy_from_slice(&self.network.biases);
        }
        let Network { pieces, relations, .. } = &*self.network;
        let Scratch { refreshed_pieces, refreshed_relations, .. } = &mut *self.scratch;
        pieces.find_rows([old, board], perspective, refreshed_pieces);
        relations.find_rows([old, board], [perspective.orientation], refreshed_relations);
        pieces.apply(tier, cached, refreshed_pieces, 0);
        relations.apply(tier, cached, refreshed_relations, 0);
        *old = *board;
        self.accumulators[start..][..self.tiles].copy_from_slice(cached);
        ready[side] = true;
    }
}
