//! `rokade solve`: the shortest mate of each problem, with its keys.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use clap::{Args, value_parser};

use super::positions::{self, Fault};
use crate::analysis::solve::{Findings, solve};
use crate::chess::{Color, Game, Move, Position};
use crate::io::wrap;
use crate::record::Epd;

/// The arguments of `rokade solve`.
#[derive(Args, Debug)]
pub struct Options {
    /// A position, or a file with a FEN or an EPD record on each line ("-" is standard input)
    #[arg(value_name = "FEN|FILE", required = true)]
    problem: Vec<String>,
    /// The most milliseconds for each problem
    #[arg(long, value_name = "MS", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..))]
    movetime: u64,
    /// The memory to use, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 64)]
    hash: usize,
}

/// Solves every problem, and returns whether all could be read.
pub fn run(options: &Options) -> io::Result<bool> {
    let mut engine = positions::engine(&[("Hash", options.hash)])?;
    let mut answer = |position: &Position| {
        let time = Duration::from_millis(options.movetime);
        let findings = solve(&mut engine, &Game::new(*position), time);
        writeln!(io::stdout(), "{}", describe(position, &findings))
    };
    let argument = options.problem.join(" ");
    let path = Path::new(&argument);
    if argument != "-" && !path.exists() {
        let epd: Epd = argument.parse().map_err(|cause| {
            io::Error::other(format!("{argument:?} is no file, and no position either: {cause}"))
        })?;
        return answer(&epd.position).map(|()| true);
    }
    let passed_over = positions::for_each(path, |name, epd| {
        writeln!(io::stdout(), "{name}: {}", epd.position.fen())
            .and_then(|()| answer(&epd.position))
            .and_then(|()| writeln!(io::stdout()))
            .map_err(Fault::Output)
    })?;
    Ok(passed_over == 0)
}

fn describe(position: &Position, findings: &Findings) -> String {
    let refuted = match findings.refuted {
        0 => String::new(),
        moves => format!(" There is none in {moves} or fewer."),
    };
    let Some(moves) = findings.mate_in() else {
        return match findings.is_shortest() {
            true if position.legal_moves().is_empty() => "No mate: there is no legal move.".into(),
            true => format!("No mate: this is proved.{refuted}"),
            false => format!("No mate was found: it ran out of time.{refuted}"),
        };
    };
    let mut lines = vec![match findings.is_shortest() {
        true => format!("Mate in {moves}, proved shortest."),
        false => format!("Mate in {moves}, but it ran out of time: a shorter may exist.{refuted}"),
    }];
    for (index, mate) in findings.mates.iter().enumerate() {
        let label = if index == 0 { "  key: " } else { "  cook:" };
        lines.push(wrap([label.into()].into_iter().chain(numbered(*position, mate)), "        "));
    }
    lines.push(match (findings.has_every_key, findings.mates.len()) {
        (false, _) => "It ran out of time before it had tried every other key.".into(),
        (true, 1) => "There is no other key.".into(),
        (true, keys) => format!("There are {keys} keys, so the problem is cooked."),
    });
    lines.join("\n")
}

/// The moves in SAN. They are numbered from 1, as a problem's solution is.
fn numbered(mut position: Position, moves: &[Move]) -> Vec<String> {
    let first = usize::from(position.side_to_move() == Color::Black);
    let write = |(ply, &mv): (usize, &Move)| {
        let san = position.san(mv);
        position = position.play(mv);
        match ply {
            _ if ply % 2 == 0 => format!("{}. {san}", ply / 2 + 1),
            _ if ply == first => format!("1... {san}"),
            _ => san,
        }
    };
    (first..).zip(moves).map(write).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::position;

    #[test]
    fn what_is_not_proved_is_not_claimed() {
        let position = position("7r/8/8/8/8/2k5/8/K7 b");
        let mut findings = Findings { refuted: 1, ..Findings::default() };
        assert_eq!(
            describe(&position, &findings),
            "No mate was found: it ran out of time. There is none in 1 or fewer."
        );
        let mut game = Game::new(position);
        let line = ["Kb3", "Kb1", "Rc8", "Ka1", "Rc1"].map(|text| {
            let mv = game.position().parse_move(text).unwrap();
            game.play(mv);
            mv
        });
        findings.mates.push(line.into());
        assert_eq!(
            describe(&position, &findings),
            "Mate in 3, but it ran out of time: a shorter may exist. There is none in 1 or fewer.\n  \
             key:  1... Kb3 2. Kb1 Rc8 3. Ka1 Rc1#\n\
             It ran out of time before it had tried every other key."
        );
    }
}
