//! One search thread's accumulators, for each position along the line that it is searching.

use std::sync::Arc;

use super::Network;
use super::accumulator::{Delta, Path, Tile, is_too_far};
use super::board::Board;
use super::features::{Change, Feature, Orientation, Perspective};
use super::scales::ACTIVATION;
use super::sparse::Inputs;
use super::weights::output_bucket;
use crate::chess::{Color, Kind, Move, Position};
use crate::cpu::Tier;

/// How many moves may be pushed at once.
pub const MAX_PUSHES: usize = 256;
const FRAMES: usize = MAX_PUSHES + 1;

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

/// An accumulator is kept in two parts, because a king that changes its bucket changes only the
/// rows of the pieces. The biases are in that part too.
#[derive(Clone, Copy)]
enum Part {
    Pieces,
    Relations,
}

/// Scores the positions of a search, doing only the work that the moves between them call for.
///
/// Updates are lazy. Many positions are never scored, so a move is only noted until a score is
/// asked for.
pub struct Evaluator {
    network: Arc<Network>,
    /// How many tiles an accumulator has.
    tiles: usize,
    frames: Box<[Frame; FRAMES]>,
    top: usize,
    /// The parts of the accumulators: by frame, side and [`Part`], and then one for each of the
    /// `cached_boards`.
    parts: Vec<Tile>,
    /// The refresh cache (Finny table): the last board that needed a refresh, of the relations for
    /// each orientation and then of the pieces for each perspective. The next one is usually much
    /// like it.
    cached_boards: Vec<Board>,
    /// The rows of a move, and those of a refresh.
    deltas: Box<(Delta<2>, Delta<1>)>,
    inputs: Inputs,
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
        let tiles = network.biases.len();
        let mut parts = bytemuck::zeroed_vec((4 * FRAMES + Orientation::COUNT) * tiles);
        parts.extend(network.biases.repeat(perspectives));
        Self {
            tiles,
            frames: Box::new([frame; _]),
            top: 0,
            parts,
            cached_boards: vec![Board::EMPTY; Orientation::COUNT + perspectives],
            deltas: Box::default(),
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
        let (ours, theirs) =
            (self.start(self.top, mover, Part::Pieces), self.start(self.top, !mover, Part::Pieces));
        let ours = self.parts[ours..][..2 * self.tiles].as_flattened();
        let theirs = self.parts[theirs..][..2 * self.tiles].as_flattened();
        self.inputs.activate(tier, ACTIVATION, ours, theirs);
        let bucket = output_bucket(position.occupied().count() as usize);
        self.network.output_buckets[bucket].score(tier, &self.inputs)
    }

    /// Where a part of the accumulator of `side` in `frame` begins.
    #[inline(always)]
    fn start(&self, frame: usize, side: Color, part: Part) -> usize {
        (4 * frame + 2 * side as usize + part as usize) * self.tiles
    }

    /// The way of a part from the frame before to `frame`.
    #[inline(always)]
    fn path(&self, frame: usize, side: Color, part: Part) -> Path {
        Path { source: self.start(frame - 1, side, part), target: self.start(frame, side, part) }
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

    /// The last frame in which `side` is ready and has its present orientation. If there is none,
    /// the first frame with that orientation is refreshed, so that its other children can use it.
    #[inline(always)]
    fn base<T: Tier>(&mut self, tier: T, side: Color) -> usize {
        let orientation = self.frames[self.top].perspectives[side].orientation;
        let mut frame = self.top;
        while !self.frames[frame].ready[side] {
            if frame == 0 || self.frames[frame - 1].perspectives[side].orientation != orientation {
                self.refresh_pieces(tier, frame, side);
                self.refresh_relations(tier, frame, side);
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
            &mut self.deltas.0,
        );
    }

    /// The first half of the incremental update: the frame before, with the move's piece rows.
    #[inline(always)]
    fn move_pieces<T: Tier>(&mut self, tier: T, frame: usize, side: Color) {
        let perspective = self.frames[frame].perspectives[side];
        if perspective != self.frames[frame - 1].perspectives[side] {
            return self.refresh_pieces(tier, frame, side);
        }
        let Path { source, target } = self.path(frame, side, Part::Pieces);
        let (earlier, target) = self.parts.split_at_mut(target);
        let (parts, pieces) = ((&earlier[source..][..self.tiles], target), &self.network.pieces);
        let row = |feature| perspective.piece_row(feature);
        // Each kind of move gets a loop of its own, in which the rows are unrolled.
        match self.frames[frame].change {
            Change::Quiet { added, removed } => {
                pieces.step(tier, parts, [row(added)], [row(removed)]);
            }
            Change::Capture { added, removed: [mover, victim] } => {
                pieces.step(tier, parts, [row(added)], [row(mover), row(victim)]);
            }
            Change::Castling { added, removed } => {
                pieces.step(tier, parts, added.map(row), removed.map(row));
            }
        }
    }

    /// The second half, which makes `side` ready in `frame`.
    #[inline(always)]
    fn change_relations<T: Tier>(&mut self, tier: T, frame: usize, side: Color) {
        let path = self.path(frame, side, Part::Relations);
        self.network.relations.apply(tier, &mut self.parts, path, &self.deltas.0, side as usize);
        self.frames[frame].ready[side] = true;
    }

    /// Computes the pieces' part of `side` in `frame` from the refresh cache.
    #[inline(always)]
    fn refresh_pieces<T: Tier>(&mut self, tier: T, frame: usize, side: Color) {
        tier.enter(
            #[inline(always)]
            || {
                let perspective = self.frames[frame].perspectives[side];
                let (old, path) = self.cached(Orientation::COUNT + perspective.index(), frame);
                let (pieces, delta) = (&self.network.pieces, &mut self.deltas.1);
                pieces.find_rows([&old, &self.frames[frame].board], perspective, delta);
                pieces.apply(tier, &mut self.parts, path, delta, 0);
                self.copy(path.target, self.start(frame, side, Part::Pieces));
            },
        );
    }

    /// The same for the relations' part, which makes `side` ready.
    #[inline(always)]
    fn refresh_relations<T: Tier>(&mut self, tier: T, frame: usize, side: Color) {
        tier.enter(
            #[inline(always)]
            || {
                let orientation = self.frames[frame].perspectives[side].orientation;
                let (old, path) = self.cached(orientation.index(), frame);
                let (relations, delta) = (&self.network.relations, &mut self.deltas.1);
                relations.find_rows([&old, &self.frames[frame].board], [orientation], delta);
                relations.apply(tier, &mut self.parts, path, delta, 0);
                self.copy(path.target, self.start(frame, side, Part::Relations));
                self.frames[frame].ready[side] = true;
            },
        );
    }

    /// Gives an `entry` of the refresh cache to the board of `frame`. Returns the board to start
    /// from, and the way of the entry's part.
    #[inline(always)]
    fn cached(&mut self, entry: usize, frame: usize) -> (Board, Path) {
        let (new, start) = (&self.frames[frame].board, (4 * FRAMES + entry) * self.tiles);
        let mut old = std::mem::replace(&mut self.cached_boards[entry], *new);
        if is_too_far(&old, new) {
            old = Board::EMPTY;
            let part = &mut self.parts[start..][..self.tiles];
            match entry < Orientation::COUNT {
                true => bytemuck::fill_zeroes(part),
                false => part.copy_from_slice(&self.network.biases),
            }
        }
        (old, Path { source: start, target: start })
    }

    #[inline(always)]
    fn copy(&mut self, source: usize, target: usize) {
        self.parts.copy_within(source..source + self.tiles, target);
    }
}
