//! Going through a game: a chart of the score, and the player's worst moves.

use std::cmp::Reverse;
use std::io;

use super::board::View;
use super::casual::{CasualGame, Ending};
use super::console::{Console, Look};
use super::notation::Notation;
use super::thinker::{Advice, Thinker};
use crate::chess::{Color, Game, Move};
use crate::io::wrap;

/// The nodes searched in each position.
const NODES: u64 = 40_000;
/// A mate in more moves than this is not one that a player is blamed for.
const SHORT_MATE: i32 = 3;
/// The most moves that are named.
const WORST: usize = 3;
/// Each name for a bad move, with the least loss that earns it: in [`Standing::prospects`], or in
/// centipawns. The second catches a piece that is lost when the engine sees the game as decided.
const FAULTS: [(&str, i32, i32); 3] =
    [("a blunder", 380, 600), ("a mistake", 280, 400), ("inaccurate", 100, 250)];
/// The centipawns that fill each row of the chart's upper half. The lower half mirrors it.
const ROWS: [i32; 4] = [800, 400, 200, 100];
const COLUMNS: usize = 72;

/// How the player stands.
#[derive(Clone, Copy, Debug)]
struct Standing {
    centipawns: i32,
    /// The expected points in thousandths, from the engine's win, draw and loss (WDL) model.
    expected: i32,
    /// The moves to mate, whoever gives it.
    mate: Option<i32>,
    /// The best move of the side to move, unless the game is over.
    best: Option<Move>,
}

impl Standing {
    fn of(game: &Game, advice: Option<Advice>, player: Color) -> Self {
        let sign = |color| if color == player { 1 } else { -1 };
        match advice {
            Some(Advice { best, score }) => {
                let (position, wdl) = (game.position(), score.wdl(game.position()));
                let sign = sign(position.side_to_move());
                Self {
                    centipawns: sign * score.centipawns(position),
                    expected: 500 + sign * (wdl.win as i32 - wdl.loss as i32) / 2,
                    mate: score.mate_in_moves().map(i32::abs),
                    best: Some(best),
                }
            }
            None => {
                let winner = game.outcome().and_then(|outcome| Ending::OnBoard(outcome).winner());
                Self {
                    centipawns: winner.map_or(0, sign) * ROWS[0],
                    expected: 500 + 500 * winner.map_or(0, sign),
                    mate: winner.map(|_| 0),
                    best: None,
                }
            }
        }
    }

    /// The expected points, with the ends of the scale kept for short mates. Missing or allowing one
    /// is then a loss even in a decided game.
    fn prospects(self) -> i32 {
        match self.mate {
            Some(..=SHORT_MATE) => self.expected,
            _ => 100 + self.expected * 4 / 5,
        }
    }

    /// What is lost from here to `after`: in prospects, and in centipawns within the chart's range.
    fn loss(self, after: Self) -> (i32, i32) {
        let [from, to] = [self, after].map(|standing| standing.centipawns.clamp(-ROWS[0], ROWS[0]));
        (self.prospects() - after.prospects(), from - to)
    }

    fn describe(self) -> String {
        match self.mate {
            Some(moves) if self.centipawns > 0 => format!("mate in {moves}"),
            Some(moves) => format!("mated in {moves}"),
            None => format!("{:+.1}", f64::from(self.centipawns / 10) / 10.0),
        }
    }
}

/// Searches every position of the game and reports. Ctrl-C cancels it.
pub fn review(
    game: &CasualGame,
    thinker: &mut Thinker,
    console: &Console,
    view: View,
) -> io::Result<()> {
    let plies = game.plies();
    if plies.is_empty() {
        return console.say("There are no moves to review yet.");
    }
    let (mut replay, mut standings) = (Game::new(*game.start()), Vec::new());
    for index in 0..=plies.len() {
        if console.is_interrupted() {
            console.progress("")?;
            return console.say("The review is cancelled.");
        }
        console.progress(&format!("Reviewing: {}%", 100 * index / plies.len()))?;
        let is_over = index == plies.len() && replay.outcome().is_some();
        let advice = if is_over { None } else { thinker.advise(&replay, NODES) };
        standings.push(Standing::of(&replay, advice, game.player));
        if let Some(&(_, mv)) = plies.get(index) {
            replay.play(mv);
        }
    }
    console.progress("")?;
    console.say("The score in pawns, move by move. Above the line you stand better.")?;
    console.show(&chart(game, &standings, view.look))?;
    console.show(&worst_moves(game, &standings, view.notation))
}

fn chart(game: &CasualGame, standings: &[Standing], look: Look) -> String {
    let plies = game.plies();
    // In a long game a column stands for several plies, and shows the last of them.
    let stride = plies.len().div_ceil(COLUMNS);
    let columns: Vec<_> = (0..plies.len().div_ceil(stride))
        .map(|column| ((column + 1) * stride).min(plies.len()))
        .collect();
    let (block, line) = if look == Look::Symbols { ('█', '─') } else { ('#', '-') };
    let row = |level: i32| {
        let cell = |&ply: &usize| match level {
            0 => line,
            _ if standings[ply].centipawns / level >= 1 => block,
            _ => ' ',
        };
        let label = if level == 0 { "0".into() } else { format!("{:+}", level / 100) };
        format!("{label:>4} {}", String::from_iter(columns.iter().map(cell))).trim_end().to_owned()
    };
    let levels = ROWS.into_iter().chain([0]).chain(ROWS.into_iter().rev().map(|level| -level));
    let number = |&ply: &usize| format!("{:<10}", plies[ply - 1].0.fullmove_number());
    let numbers: String = columns.iter().step_by(10).map(number).collect();
    format!("{}\nmove {}", Vec::from_iter(levels.map(row)).join("\n"), numbers.trim_end())
}

fn worst_moves(game: &CasualGame, standings: &[Standing], notation: Notation) -> String {
    let mut faults = Vec::new();
    for (&(position, mv), pair) in game.plies().iter().zip(standings.windows(2)) {
        let (before, after) = (pair[0], pair[1]);
        let loss = before.loss(after);
        if position.side_to_move() == game.player
            && let Some(better) = before.best.filter(|&best| best != mv)
            && let Some(rank) =
                FAULTS.iter().position(|fault| loss.0 >= fault.1 || loss.1 >= fault.2)
        {
            let mut text = format!(
                "{} was {} ({} to {}). Better was {}.",
                notation.numbered(&position, mv),
                FAULTS[rank].0,
                before.describe(),
                after.describe(),
                notation.san(&position, better),
            );
            if let Some(answer) = after.best.filter(|_| after.centipawns < 0) {
                text += &format!(" It allowed {}.", notation.san(&position.play(mv), answer));
            }
            faults.push(((rank, Reverse(loss)), wrap(text.split(' '), "    ")));
        }
    }
    if faults.is_empty() {
        return "The review found no bad move of yours.".into();
    }
    faults.sort_by_key(|fault| fault.0);
    let lines = faults.into_iter().take(WORST).map(|(_, text)| format!("\n{text}"));
    format!("Your worst moves:{}", String::from_iter(lines))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;

    fn standings(scores: &[i32]) -> Vec<Standing> {
        let standing = |&centipawns| Standing { centipawns, expected: 500, mate: None, best: None };
        scores.iter().map(standing).collect()
    }

    #[test]
    fn the_chart_has_a_column_for_each_ply() {
        let game = CasualGame::with_moves(Position::start(), "e4 e5 Nf3 Nc6");
        let chart = chart(&game, &standings(&[0, 250, 99, -100, -900]), Look::Plain);
        let expected =
            "  +8\n  +4\n  +2 #\n  +1 #\n   0 ----\n  -1   ##\n  -2    #\n  -4    #\n  -8    #";
        assert_eq!(chart, format!("{expected}\nmove 1"));
    }

    #[test]
    fn a_move_is_judged_by_its_loss_of_expected_points_or_of_material() {
        let game = CasualGame::with_moves(Position::start(), "f3");
        let best = Position::start().parse_move("e4").ok();
        for (before, after, verdict) in [
            ((0, 500, None), (-30, 470, None), "no bad move"),
            ((0, 500, None), (-100, 250, None), "was inaccurate"),
            ((0, 500, None), (-350, 0, None), "was a blunder"),
            ((-300, 0, None), (-1200, 0, None), "was a mistake"),
            ((30_000, 1000, Some(1)), (900, 1000, None), "was inaccurate (mate in 1 to +9.0)"),
        ] {
            let standings =
                [(before, best), (after, None)].map(|((centipawns, expected, mate), best)| {
                    Standing { centipawns, expected, mate, best }
                });
            let text = worst_moves(&game, &standings, Notation::English);
            assert!(text.contains(verdict), "{text}");
        }
    }

    #[test]
    fn a_long_game_fits_the_screen() {
        let game = CasualGame::with_moves(Position::start(), &"Nf3 Nf6 Ng1 Ng8 ".repeat(54));
        let chart = chart(&game, &standings(&[300; 217]), Look::Plain);
        assert!(chart.lines().all(|line| line.len() < 80) && chart.contains(&"#".repeat(COLUMNS)));
    }
}
