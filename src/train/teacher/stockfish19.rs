//! The network of Stockfish 19. It has the same relations as ours, in another order.

use bytemuck::{cast, cast_slice_mut};

use super::layer::{HIDDEN, HiddenLayer, Layer, clipped, squared};
use super::{Material, OutputBuckets, Teacher, WIDTH};
use crate::chess::{Bitboard, Color, Kind, Piece, Square, attacks};
use crate::cpu::Tier;
use crate::nnue::format::Reader;
use crate::nnue::relations::{Family, TARGETS};
use crate::nnue::sparse::{Activation, Inputs, SparseLayer};
use crate::nnue::weights::{FIRST_OUTPUTS, OUTPUT_BUCKETS};

/// The format's version, and the hash of the layers' sizes.
pub const SIGNATURE: [u32; 2] = [0x6A44_8AFA, 0xA85B_2205];
/// How the accumulators become inputs.
pub const ACTIVATION: Activation = Activation { ceiling: 255, rounding: 0, shift: 9 };
/// This gives the labels the same spread as those of Stockfish 15.1.
pub const LABEL_FACTOR: (i64, i64) = (58, 100);

/// The text that begins an array of signed LEB128s.
pub const PACKED: &[u8] = b"COMPRESSED_LEB128";
/// How many rows the threats have, impossible ones included.
pub const THREAT_ROWS: usize = 59_808;
/// The same for the pawn pairs.
pub const PAWN_PAIR_ROWS: usize = 4560;

/// The layers after the accumulators.
pub struct OutputBucket {
    first: [SparseLayer; 2],
    second: HiddenLayer,
    pub(super) output: Layer<{ 4 * HIDDEN }, 1>,
    /// The first two layers as the file has them, for a GPU.
    pub(super) plain: Box<(Layer<WIDTH, HIDDEN>, Layer<{ 2 * HIDDEN }, HIDDEN>)>,
}

impl OutputBucket {
    fn read(reader: &mut Reader) -> Option<Self> {
        let _hash = reader.take::<4>()?;
        let first = Layer::<WIDTH, HIDDEN>::read(reader)?;
        let second = Layer::read(reader)?;
        let half = |half: usize| {
            let weights = &first.weights.as_chunks::<FIRST_OUTPUTS>().0[half];
            SparseLayer::new(weights.as_flattened(), first.biases.as_chunks().0[half])
        };
        Some(Self {
            first: [half(0), half(1)],
            second: HiddenLayer::new(&second),
            output: Layer::read(reader)?,
            plain: Box::new((first, second)),
        })
    }

    /// The positional part of the network's output.
    #[inline(always)]
    pub fn forward<T: Tier>(&self, tier: T, inputs: &Inputs) -> i64 {
        let first: [i32; HIDDEN] =
            cast([self.first[0].forward(tier, inputs), self.first[1].forward(tier, inputs)]);
        let mut hidden = [0; 4 * HIDDEN];
        for (index, value) in first.into_iter().enumerate() {
            (hidden[index], hidden[HIDDEN + index]) = (squared(value, 7), clipped(value, 7));
        }
        let second = self.second.forward(tier, &hidden[..2 * HIDDEN]);
        for (index, value) in second.into_iter().enumerate() {
            hidden[2 * HIDDEN + index] = squared(value, 6);
            hidden[3 * HIDDEN + index] = clipped(value, 6);
        }
        let skip = i64::from(first[HIDDEN - 2]) - i64::from(first[HIDDEN - 1]);
        (self.output.forward(&hidden) + skip) * 9600 / 16384
    }
}

/// Reads all that follows the file's header.
pub fn read(teacher: &mut Teacher, reader: &mut Reader) -> Option<()> {
    read_packed(reader, cast_slice_mut(&mut teacher.biases), |number| number as i16)?;
    let (mut rows, mut material) = (Vec::<&[u8]>::new(), Vec::<Material>::new());
    for count in [THREAT_ROWS, PAWN_PAIR_ROWS] {
        rows.extend(reader.0.split_off(..count * WIDTH)?.chunks(WIDTH));
        material.resize(rows.len(), [0; _]);
        read_packed(reader, material[rows.len() - count..].as_flattened_mut(), |number| number)?;
    }
    let our_rows = cast_slice_mut::<_, [u8; WIDTH]>(&mut teacher.relation_rows);
    for (ours, theirs) in their_relation_rows().enumerate() {
        our_rows[ours].copy_from_slice(rows[theirs]);
        teacher.relation_material[ours] = material[theirs];
    }
    read_packed(reader, cast_slice_mut(&mut teacher.piece_rows), |number| number as i16)?;
    read_packed(reader, teacher.piece_material.as_flattened_mut(), |number| number)?;
    let buckets = (0..OUTPUT_BUCKETS).map(|_| OutputBucket::read(reader));
    teacher.output_buckets = OutputBuckets::Stockfish19(buckets.collect::<Option<_>>()?);
    Some(())
}

/// Reads a marker, a count of bytes, and one signed LEB128 for each place of `numbers`.
fn read_packed<T>(reader: &mut Reader, numbers: &mut [T], narrow: fn(i32) -> T) -> Option<()> {
    reader.0 = reader.0.strip_prefix(PACKED)?;
    let length = u32::from_le_bytes(reader.take()?) as usize;
    let mut encoded = reader.0.split_off(..length)?.split_inclusive(|&byte| byte < 0x80);
    for number in numbers {
        let (&last, lower) = encoded.next()?.split_last()?;
        let highest = i32::from((last << 1).cast_signed() >> 1);
        *number =
            narrow(lower.iter().rfold(highest, |sum, byte| sum << 7 | i32::from(byte & 0x7f)));
    }
    encoded.next().is_none().then_some(())
}

/// For each of our relation rows in order, the number of Stockfish's.
fn their_relation_rows() -> impl Iterator<Item = usize> {
    let first_rows = first_threat_rows();
    Family::all().flat_map(move |Family { source, target, to, origins }| {
        let first_rows = first_rows[source][target];
        origins.into_iter().map(move |from| {
            if source.kind() == Kind::Pawn && target.kind() == Kind::Pawn {
                return THREAT_ROWS + pawn_pair_row([(source, from), (target, to)]);
            }
            let lower_squares = Bitboard(!(!0 << to as u8));
            first_rows[from] + (reach(source, from) & lower_squares).count() as usize
        })
    })
}

/// Stockfish's first row for each attacker, victim and attacker's square. It orders the rows in
/// that way, and then by the attacked square.
fn first_threat_rows() -> [[[usize; 64]; 12]; 12] {
    let pieces = |kinds: &'static [Kind]| {
        Color::ALL
            .into_iter()
            .flat_map(move |color| kinds.iter().map(move |&kind| Piece::new(color, kind)))
    };
    let (mut first_rows, mut row) = ([[[0; 64]; 12]; 12], 0);
    for attacker in pieces(&Kind::ALL[..TARGETS.len()]) {
        for victim in pieces(TARGETS[attacker.kind() as usize]) {
            // Two pawns make a pair, which is no threat.
            if attacker.kind() != Kind::Pawn || victim.kind() != Kind::Pawn {
                for from in Square::ALL {
                    first_rows[attacker][victim][from] = row;
                    row += reach(attacker, from).count() as usize;
                }
            }
        }
    }
    assert_eq!(row, THREAT_ROWS);
    first_rows
}

/// The squares that `piece` attacks on an empty board, or none if it cannot stand on `from`.
fn reach(piece: Piece, from: Square) -> Bitboard {
    let can_stand = piece.kind() != Kind::Pawn || (1..7).contains(&from.rank());
    if can_stand { attacks::of(piece, from, Bitboard::EMPTY) } else { Bitboard::EMPTY }
}

fn pawn_pair_row(pawns: [(Piece, Square); 2]) -> usize {
    let [one, other] = pawns.map(|(pawn, square)| 48 * pawn.color() as usize + square as usize - 8);
    let (low, high) = (one.min(other), one.max(other));
    high * (high - 1) / 2 + low
}
