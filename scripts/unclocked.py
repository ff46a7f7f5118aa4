"""Matches of Rokade against itself without a clock, so that a busy machine changes no result."""

import argparse
import contextlib
import io
import math
import re
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

import common


@dataclass
class Result:
    """A match, from the side of the first player."""

    points: list[float]
    games: Path

    def elo(self, errors: float = 0) -> float:
        """The difference in Elo, if the score were this many standard errors higher."""
        games = len(self.points)
        error = statistics.pstdev(self.points) / math.sqrt(games)
        score = statistics.fmean(self.points) + errors * error
        # A clean sweep counts as if one game were drawn.
        score = min(max(score, 0.5 / games), 1 - 0.5 / games)
        return 400 * math.log10(score / (1 - score))

    def cells(self) -> str:
        """The games won, drawn and lost, the Elo, and its 95% interval."""
        record = " / ".join(str(self.points.count(points)) for points in (1, 0.5, 0))
        interval = f"{self.elo(-1.96):+.0f} to {self.elo(1.96):+.0f}"
        return f"{record} | {self.elo():+.0f} | {interval}"


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = common.argument_parser(description)
    add = parser.add_argument
    add("--engine", help="the Rokade to measure (default: a release build of the working tree)")
    add("--option", type=common.option, action="append", default=[], help="NAME=VALUE for Rokade")
    add("--concurrency", type=common.positive, help="games at once (default: one for each core)")
    add("--openings", type=Path, help="EPD or PGN (default: ../shared/openings/balanced.epd)")
    # No level reaches this node limit.
    parser.set_defaults(nodes=10**9, threads=1, hash=16, default_openings="balanced.epd")
    parser.set_defaults(seed=None, runner=None, chess960=False, ponder=False)
    parser.set_defaults(strict=False, log=False, adjudicate=False)
    return parser


def at_level(level: int) -> dict[str, str]:
    return {"UCI_LimitStrength": "true", "UCI_Elo": str(level)}


def play(match: argparse.Namespace, players: list[common.Player], folder: Path) -> Result:
    folder /= "-".join(player.name for player in players).replace(" ", "")
    folder.mkdir()
    with contextlib.redirect_stdout(io.StringIO()):
        if common.play(common.choose_runner(match), match, players, folder, extra=[]):
            sys.exit(f"the match failed: see {folder / 'output.txt'}")
    games = folder / "games.pgn"
    text = games.read_text(encoding="utf-8")
    whites = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
    points = [
        whites[result] if white == players[0].name else 1 - whites[result]
        for white, result in re.findall(r'\[White "(.*)"]\n.*\n\[Result "(.*)"]', text)
    ]
    return Result(points, games)
