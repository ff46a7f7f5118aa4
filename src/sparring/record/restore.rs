//! A game as it stood when its record was written, whether it was over or not.

use super::{TIME_FORFEIT, players};
use crate::chess::Color;
use crate::record::{GameResult, GameTree};
use crate::sparring::{CasualGame, Clocks, DEFAULT_LEVEL, Ending, read_level};

/// The game of `tree`, unless a side passes in it. The player has the side that is not Rokade's, or
/// else the side to move.
pub fn restore(tree: &GameTree) -> Option<CasualGame> {
    let mut game = CasualGame::new(*tree.position(GameTree::ROOT), Color::White, DEFAULT_LEVEL);
    for node in tree.main_line() {
        game.play(tree.last_move(node)?);
    }
    seat(&mut game, |name| tree.tag(name));
    let side = game.position().side_to_move();
    game.decision = match tree.result() {
        GameResult::Unknown => None,
        result if result == game.result() => None,
        result if tree.tag("Termination") == Some(TIME_FORFEIT) => {
            Some(Ending::FlagFall { side, is_drawn: result == GameResult::Draw })
        }
        GameResult::Draw => Some(Ending::Agreement),
        GameResult::Win(winner) => Some(Ending::Resignation(!winner)),
    };
    Some(game)
}

/// Gives a game whose moves have been played the side, the conditions and the clocks of its tags.
pub(super) fn seat<'a>(game: &mut CasualGame, tag: impl Fn(&str) -> Option<&'a str>) {
    game.player = game.position().side_to_move();
    if let Some(side) = players::rokade_side_by(&tag) {
        let level = tag(&players::elo_tag(side)).and_then(|level| read_level(level).ok());
        (game.player, game.elo) = (!side, level.unwrap_or(DEFAULT_LEVEL));
        players::read_conditions(game, &tag);
        game.clocks = Clocks::from_tags(tag);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::record::PgnReader;
    use crate::sparring::TimeControl;
    use crate::sparring::record::tree_of;

    #[test]
    fn every_ending_survives_its_record() {
        let flag = Ending::FlagFall { side: Color::Black, is_drawn: false };
        for (moves, decision) in [
            ("e4 e5 Nf3", None),
            ("f3 e5 g4 Qh4", None),
            ("e4", Some(Ending::Agreement)),
            ("e4", Some(Ending::Resignation(Color::White))),
            ("e4", Some(flag)),
        ] {
            let mut game = CasualGame::with_moves(Position::start(), moves);
            (game.player, game.decision) = (Color::Black, decision);
            game.clocks = Some(Clocks::new(TimeControl::from_minutes("3+2").unwrap()));
            let pgn = tree_of(&game, "2025.12.31").to_string();
            let again = restore(&PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap()).unwrap();
            assert_eq!((again.player, again.elo, again.clocks), (Color::Black, 1400, game.clocks));
            assert_eq!((again.decision, again.plies()), (decision, game.plies()), "{pgn}");
        }
    }
}
