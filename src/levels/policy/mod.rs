//! The policy network: the chance that a person of a given rating plays each legal move.
//!
//! docs/levels.md describes its layers and its file.

mod category;
mod features;
mod glance;
mod tactics;

use once_cell::sync::Lazy;

pub use self::category::Features;
pub use self::features::{MoveFeatures, Mover, Scene};
pub use self::glance::{Eye, Glance, Worths};
use crate::chess::{Game, Move};

/// The size of the hidden layer.
pub const WIDTH: usize = 192;
/// The size of the second one. Each of its neurons has two rows, which are the file's last.
pub const NEURONS: usize = 32;
/// The file's first bytes: its name, and its version as a `u32`.
const HEADER: &[u8] = b"RokadePN\x03\0\0\0";
/// A row in the file: its unit as an `f32`, and each weight in units as an `i8`.
const ROW_BYTES: usize = size_of::<f32>() + WIDTH;

/// One feature's weights.
pub type Row = [f32; WIDTH];

/// The network's weights.
pub struct Policy {
    pub rows: Vec<Row>,
}

/// The network's values for one move.
pub struct Activation {
    /// The hidden layer, after the ReLU.
    pub hidden: Row,
    /// The move's output weights.
    pub output: Row,
    /// Each neuron of the second layer after its ReLU, and the move's output weight for it.
    pub second: [[f32; 2]; NEURONS],
}

impl Policy {
    /// The network that is built into the program.
    pub fn embedded() -> &'static Self {
        static EMBEDDED: Lazy<Policy> = Lazy::new(|| {
            Policy::from_bytes(include_bytes!("../../../networks/policy.bin"))
                .expect("a test checks the embedded policy network")
        });
        &EMBEDDED
    }

    /// The rows that the features can select, and those of the second layer.
    pub fn row_count() -> usize {
        let game = Game::default();
        let glance = Glance { moves: [Worths::default()].into(), pass: 0 };
        let scene = Scene::new(&game, Mover { rating: 0, is_blitz: false }, &glance, None);
        scene.describe(0).output.end() + 2 * NEURONS
    }

    /// The first row of the second layer.
    pub fn second_layer(&self) -> usize {
        self.rows.len() - 2 * NEURONS
    }

    /// Each neuron of the second layer: its rows for the hidden layer and for the output weights.
    pub fn neurons(&self) -> &[[Row; 2]] {
        self.rows[self.second_layer()..].as_chunks().0
    }

    /// Reads a file, unless it has another version or size.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let body = bytes.strip_prefix(HEADER)?;
        let rows = body.as_chunks::<ROW_BYTES>().0.iter().map(|&[a, b, c, d, ref weights @ ..]| {
            weights.map(|weight| f32::from(weight.cast_signed()) * f32::from_le_bytes([a, b, c, d]))
        });
        (body.len() == Self::row_count() * ROW_BYTES).then(|| Self { rows: rows.collect() })
    }

    #[cfg(feature = "train")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = HEADER.to_vec();
        for row in &self.rows {
            let largest = row.iter().fold(0.0, |largest, weight| weight.abs().max(largest));
            // No unit is finer than it need be, so that the file packs well in the page.
            let unit = (largest / 127.0).max(1.0 / 512.0);
            bytes.extend(unit.to_le_bytes());
            bytes.extend(row.map(|weight| ((weight / unit).round() as i8).cast_unsigned()));
        }
        bytes
    }

    /// Each legal move, with the chance that `mover` plays it.
    pub fn chances(&self, game: &Game, mover: Mover) -> Vec<(Move, f32)> {
        let mut eye = Eye::new();
        let earlier = game.recent_positions()[1].map(|position| eye.glance(&position));
        self.chances_in(&Scene::new(game, mover, &eye.glance(game.position()), earlier.as_ref()))
    }

    /// The same for a scene.
    pub fn chances_in(&self, scene: &Scene) -> Vec<(Move, f32)> {
        let board = self.sum([0.0; WIDTH], &scene.board);
        let logits = (0..scene.legal.len())
            .map(|index| self.activate(&board, &scene.describe(index)).logit());
        scene.legal.iter().copied().zip(softmax(logits.collect())).collect()
    }

    /// Runs the network for one move. `board` is the sum of the board's rows.
    pub fn activate(&self, board: &Row, features: &MoveFeatures) -> Activation {
        let hidden = self.sum(*board, &features.hidden).map(|value| value.max(0.0));
        let output = self.sum([0.0; WIDTH], &features.output);
        let neurons = self.neurons();
        let second = std::array::from_fn(|neuron| {
            let [inputs, outputs] = &neurons[neuron];
            let value = dot(inputs, &hidden);
            if value > 0.0 { [value, dot(outputs, &output)] } else { [0.0; 2] }
        });
        Activation { hidden, output, second }
    }

    /// Adds the rows of `features` to `total`.
    pub fn sum(&self, mut total: Row, features: &Features) -> Row {
        for row in features.rows() {
            total.iter_mut().zip(&self.rows[row]).for_each(|(total, weight)| *total += weight);
        }
        total
    }
}

impl Activation {
    /// The move's score: the logarithm of its chance, plus a constant.
    pub fn logit(&self) -> f32 {
        let second = self.second.iter().map(|[value, weight]| value * weight);
        dot(&self.hidden, &self.output) + second.sum::<f32>()
    }
}

/// The dot product. It keeps sixteen sums, so that the compiler may use vector instructions.
pub fn dot(left: &Row, right: &Row) -> f32 {
    let mut sums = [0.0; 16];
    for (left, right) in left.as_chunks::<16>().0.iter().zip(right.as_chunks::<16>().0) {
        for lane in 0..16 {
            sums[lane] += left[lane] * right[lane];
        }
    }
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            sums[lane] += sums[lane + half];
        }
    }
    sums[0]
}

/// Turns logits into chances that add up to 1.
pub fn softmax(mut logits: Vec<f32>) -> Vec<f32> {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - highest).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= total);
    logits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::chess::testing::{game, random_game};

    fn chances(game: &Game, rating: usize) -> Vec<(Move, f32)> {
        Policy::embedded().chances(game, Mover { rating, is_blitz: false })
    }

    fn chance_of(game: &Game, rating: usize, san: &str) -> f32 {
        let wanted = game.position().parse_move(san).unwrap();
        chances(game, rating).iter().find(|chance| chance.0 == wanted).unwrap().1
    }

    #[test]
    fn chances_add_up_to_one_on_any_board() {
        let crowded = "rnbqkbnr/pppppppp/nnnnnnnn/qqqqqqqq/QQQQQQQQ/NNNNNNNN/PPPPPPPP/RNBQKBNR w";
        let mut games = vec![game(crowded, ""), game("k7/8/8/8/8/8/8/K7 w", "")];
        for plies in (0..8).map(random_game) {
            let mut game = Game::new(plies[0].0);
            for (_, mv) in plies {
                games.push(game.clone());
                game.play(mv);
            }
        }
        for game in games {
            let total: f32 = chances(&game, 1500).iter().map(|chance| chance.1).sum();
            assert!((total - 1.0).abs() < 1e-4, "{}", game.position().fen());
        }
    }

    #[test]
    fn both_colours_are_treated_alike() {
        let white = game("r3k2r/ppp2ppp/8/3n4/8/2N5/PPP2PPP/R3K2R b KQkq", "O-O");
        let black = game("r3k2r/ppp2ppp/2n5/8/3N4/8/PPP2PPP/R3K2R w KQkq", "O-O");
        assert!((chance_of(&white, 1500, "Nxd5") - chance_of(&black, 1500, "Nxd4")).abs() < 1e-4);
    }

    #[test]
    fn a_capture_that_was_overlooked_is_less_likely_than_a_fresh_one() {
        let fresh = game("rn2k2r/ppp2ppp/8/8/7b/8/PPP2PPP/R3K1NR w KQkq", "Nf3 a6");
        let overlooked = game("rn2k2r/ppp2ppp/8/8/7b/P4N2/1PP2PPP/R3K2R w KQkq", "b3 a6");
        assert!(chance_of(&overlooked, 1000, "Nxh4") < chance_of(&fresh, 1000, "Nxh4") - 0.1);
    }

    #[test]
    fn beginners_bring_the_queen_out_early_more_often() {
        let game = game(&Position::start().fen(), "e4 e5");
        assert!(chance_of(&game, 900, "Qh5") > 3.0 * chance_of(&game, 2100, "Qh5"));
    }

    #[test]
    fn a_file_of_another_version_or_size_is_refused() {
        let mut file = [HEADER, &vec![0; Policy::row_count() * ROW_BYTES]].concat();
        assert!(file.len() <= 2_500_000 && Policy::from_bytes(&file).is_some());
        assert!(Policy::from_bytes(&file[..file.len() - 1]).is_none());
        file[8] = 2;
        assert!(Policy::from_bytes(&file).is_none());
    }
}
