//! Puzzles from a game: the positions where a player missed the one good move.

use super::{Analysis, Analyst, Error, Grade, Purpose};
use crate::chess::Game;
use crate::coach::tactics::{English, Spelling, Variation};
use crate::record::GameTree;

/// The solver has to find this many moves at most.
const MOST_MOVES: usize = 3;
/// A move is not called good if it leaves less than this expected percentage.
const PLAYABLE: f64 = 30.0;
/// The tags that tell the solver which game a puzzle is from.
const TAGS: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Variant"];

/// The puzzle that `error` makes, if only one move was good. `game` is at the position before it.
///
/// The main line is the solution. It goes on for as long as the solver has just one good move.
pub fn puzzle(
    analyst: &mut Analyst,
    source: &GameTree,
    game: &Game,
    error: &Error,
    nodes: u64,
) -> Option<GameTree> {
    let best = &error.choice.before;
    let plies = best.tactic().map_or(1, |tactic| tactic.line.len()).min(2 * MOST_MOVES - 1);
    let found = solution(analyst, game, best, plies, nodes)?;
    let mut puzzle = GameTree::new(*game.position());
    for name in TAGS {
        source.tag(name).inspect(|value| puzzle.set_tag(name, value));
    }
    let played = English.numbered(game.position(), error.choice.mv) + error.grade.mark();
    let comment = format!("The game went {played} Find the one good move.");
    puzzle.annotations_mut(GameTree::ROOT).comments.push(comment);
    let add = |node, mv| puzzle.add_move(node, mv).expect("the line is legal");
    let last = found.moves().fold(GameTree::ROOT, add);
    let purposes = match best.tactic() {
        Some(tactic) => vec![Purpose::Wins(tactic)],
        None => analyst.purposes(game, error.choice.previous, best, nodes),
    };
    let reason =
        Vec::from_iter(purposes.iter().map(|purpose| purpose.describe(&English))).join(" ");
    puzzle.annotations_mut(last).comments.extend((!reason.is_empty()).then_some(reason));
    Some(puzzle)
}

/// The start of the best line, within `plies`, in which each of the solver's moves is the only one.
fn solution(
    analyst: &mut Analyst,
    game: &Game,
    best: &Analysis,
    plies: usize,
    nodes: u64,
) -> Option<Variation> {
    let (mut game, mut length) = (game.clone(), None);
    for (ply, mv) in best.line.moves().take(plies).enumerate() {
        if ply % 2 == 0 {
            // Any mate solves a puzzle, so the last move of a longer one need not be the only one.
            let mates = ply > 0 && game.position().play(mv).is_checkmate();
            let mut is_only = || {
                let second = analyst.analyse_without(&game, mv, nodes);
                second.is_none_or(|second| is_far_better(best, &second))
            };
            if !mates && !is_only() {
                break;
            }
            length = Some(ply + 1);
        }
        game.play(mv);
    }
    length.map(|plies| best.line.cut(plies))
}

fn is_far_better(best: &Analysis, second: &Analysis) -> bool {
    let side = best.line.attacker();
    let [ours, theirs] = [best, second].map(|analysis| analysis.eval.expected(side));
    let is_only_mate = best.tactic().is_some_and(|tactic| tactic.is_mate())
        && best.eval.mate_by(side).is_some_and(|moves| moves as usize <= MOST_MOVES)
        && second.eval.mate_by(side).is_none();
    is_only_mate || ours >= PLAYABLE && ours - theirs >= Grade::Blunder.least_loss()
}
