//! A fuzzer's entry points for the trainer's files.

use once_cell::sync::Lazy;

use super::fit::checkpoint::{self, History};
use super::fit::model::Model;
use super::policy::games::read_lines;
use super::teacher::{Labeller, Teacher, blank};
use crate::chess::samples::positions;
use crate::cpu::Portable;
use crate::io::damage::{changed, changed_with_checksum};
use crate::nnue::Shape;

/// A teacher that is accepted can label positions.
///
/// The input's length chooses its use. It changes a whole file of one release or the other, or else
/// it is all that follows the first marker in a file of Stockfish 19, which is far quicker to try.
pub fn teacher(bytes: &[u8]) {
    static SOUND: Lazy<[Vec<u8>; 2]> = Lazy::new(|| [blank::stockfish15(), blank::stockfish19()]);
    let file = match bytes.len() % 4 {
        0 => changed(&SOUND[0], bytes),
        2 => changed(&SOUND[1], bytes),
        _ => [&SOUND[1][..blank::FIRST_LENGTH_19], bytes].concat(),
    };
    for teacher in [bytes, &file].into_iter().flat_map(Teacher::from_bytes) {
        let (mut labeller, positions) = (Labeller::new(&teacher), Vec::from_iter(positions()));
        assert_eq!(labeller.label(Portable, &positions), labeller.label(Portable, &positions));
    }
}

/// A rated game that is accepted has only legal moves.
pub fn rated_games(bytes: &[u8]) {
    for game in read_lines(bytes).into_iter().flatten().flatten() {
        assert!(
            game.moves.iter().try_fold(game.start, |position, &mv| position.try_play(mv)).is_ok()
        );
    }
}

/// A checkpoint that is accepted has a shape that the engine can run.
pub fn checkpoint(bytes: &[u8]) {
    static SOUND: Lazy<Vec<u8>> = Lazy::new(|| {
        let file = tempfile::NamedTempFile::new().expect("a file can be made");
        let model = Model::zeroed(Shape { width: 128, king_map: [0; 32], relation_width: 0 });
        model
            .and_then(|model| checkpoint::save(file.path(), &model, &History::default()))
            .and_then(|()| std::fs::read(file.path()))
            .expect("it can be written")
    });
    let changed = changed_with_checksum(&SOUND, bytes);
    for (model, _) in [bytes, &changed].into_iter().flat_map(checkpoint::decode) {
        assert!(model.shape.is_supported());
    }
}
