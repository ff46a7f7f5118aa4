"""What the scripts share: finding programs, building Rokade, and starting a match runner."""

import argparse
import os
import random
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
RUNS = ROOT / "runs"
SHARED = ROOT.parent / "shared"
OPENINGS = SHARED / "openings"
PROGRAM = "rokade.exe" if os.name == "nt" else "rokade"
MOST_MADE_OPENINGS = 10_000

# Settings without which an engine plays an unfair match, by the name of its program.
NEEDED_OPTIONS = {"glaurung": {"OwnBook": "false", "Ponder": "false"}}
ADJUDICATION = shlex.split(
    "-draw movenumber=40 movecount=8 score=10 -resign movecount=4 score=600 twosided=true"
)


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )


def positive(text: str) -> int:
    """Parse an argument that must be a whole number above 0."""
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError(f"{text} is less than 1")
    return number


def option(text: str) -> tuple[str, str]:
    """Parse an argument of the form NAME=VALUE."""
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    return name.strip(), value.strip()


def find_program(name: str) -> Path:
    """Look on PATH, then where Debian puts chess engines."""
    found = shutil.which(name) or shutil.which(name, path="/usr/games")
    if found is None:
        sys.exit(f"cannot find the program {name}: put it on PATH or give its path")
    return Path(found).absolute()


def new_run_folder(name: str) -> Path:
    RUNS.mkdir(exist_ok=True)
    return Path(tempfile.mkdtemp(prefix=f"{time.strftime('%Y%m%d-%H%M%S')}-{name}-", dir=RUNS))


def build(source: Path, target: Path, copy: Path, profile: str = "release") -> Path:
    """Make a plain build, and copy it so that a later build cannot change a running test."""
    command = [
        "cargo",
        "build",
        "--profile",
        profile,
        "--bin",
        "rokade",
        "--target-dir",
        str(target),
    ]
    if subprocess.run(command, cwd=source, check=False).returncode:
        sys.exit(f"the build in {source} failed")
    shutil.copy2(target / ("debug" if profile == "dev" else profile) / PROGRAM, copy)
    return copy


def rokade(given: str | None, folder: Path, profile: str = "release") -> Path:
    """The program that the user named, or else a build of the working tree."""
    if given:
        return find_program(given)
    return build(ROOT, ROOT / "target", folder / f"{profile}-{PROGRAM}", profile)


@dataclass
class Player:
    """One side of a match. Its own clock, node limit or thread count overrides the match's."""

    name: str
    program: Path
    options: dict[str, str] = field(default_factory=dict)
    tc: str | None = None
    nodes: int | None = None
    threads: int | None = None
    depth: int | None = None

    def arguments(self, match: argparse.Namespace) -> list[str]:
        words = ["-engine", f"name={self.name}", f"cmd={self.program}", "proto=uci"]
        if nodes := self.nodes or (None if self.tc else match.nodes):
            words += [f"tc={self.tc or 'inf'}", f"nodes={nodes}"]
        else:
            words.append(f"tc={self.tc or match.tc}")
        words += [f"depth={self.depth}"] if self.depth else []
        options = {"Threads": str(self.threads or match.threads), "Hash": str(match.hash)}
        options |= NEEDED_OPTIONS.get(self.program.stem, {}) | self.options
        if match.ponder:
            # The runner sets the option itself.
            options.pop("Ponder", None)
            words.append("ponder")
        return words + [f"option.{name}={value}" for name, value in options.items()]


def add_match_arguments(parser: argparse.ArgumentParser, games: int, openings: str) -> None:
    add = parser.add_argument
    add("--games", type=positive, default=games, help="played in pairs (default: %(default)s)")
    add("--tc", default="4+0.04", help="[MOVES/]SECONDS[+INCREMENT] (default: %(default)s)")
    add("--nodes", type=positive, help="nodes for each move, in place of a clock")
    add("--threads", type=positive, default=1, help="for each engine (default: %(default)s)")
    add("--hash", type=positive, default=16, help="MiB for each engine (default: %(default)s)")
    add("--concurrency", type=positive, help="games at once (default: as many as the cores hold)")
    add(
        "--openings",
        type=Path,
        help=f"EPD or PGN (default: ../shared/openings/{openings}, or else random moves)",
    )
    add("--seed", type=positive, help="repeats an order of openings (default: random)")
    add("--chess960", action="store_true", help="play Chess960")
    add("--ponder", action="store_true", help="think on the opponent's time; needs cutechess-cli")
    add("--strict", action="store_true", help="fail on any warning; needs fastchess")
    add(
        "--adjudicate",
        action="store_true",
        help="end games early where the engines agree on the result",
    )
    add(
        "--log",
        action="store_true",
        help="keep all that the engines and the runner say to each other",
    )
    add(
        "--runner",
        choices=["fastchess", "cutechess-cli"],
        help="(default: fastchess, unless --ponder is given)",
    )
    parser.set_defaults(default_openings=openings)


def choose_runner(match: argparse.Namespace) -> Path:
    name = match.runner or ("cutechess-cli" if match.ponder else "fastchess")
    if match.ponder and name == "fastchess":
        sys.exit("fastchess cannot ponder: use --runner cutechess-cli")
    if match.strict and name != "fastchess":
        sys.exit("only fastchess has a strict mode, and it cannot ponder")
    return find_program(name)


def make_openings(program: Path, count: int, seed: int, file: Path) -> None:
    """Random openings, without which engines would play the same game again and again."""
    command = [str(program), f"genfens {count} seed {seed}"]
    said = subprocess.run(command, input="", capture_output=True, text=True, check=False).stdout
    if not (fens := re.findall("^info string genfens (.*/.*\n)", said, re.MULTILINE)):
        sys.exit(f"{program} makes no openings: name a file of them with --openings")
    file.write_text("".join(fens), encoding="utf-8")


def find_openings(match: argparse.Namespace, program: Path, folder: Path, seed: int) -> Path:
    """The file of openings. If the usual one is missing, `program` makes one in `folder`."""
    file: Path = match.openings or OPENINGS / (
        "chess960.epd" if match.chess960 else match.default_openings
    )
    if not file.is_file():
        if match.openings or match.chess960:
            sys.exit(f"there is no file of openings at {file}: name one with --openings")
        print("No --openings: the games begin with random moves.")
        file = folder / "openings.epd"
        make_openings(program, min(match.games, MOST_MADE_OPENINGS), seed, file)
    return file


def choose_seed(match: argparse.Namespace) -> int:
    return match.seed or random.randrange(1, 2**31)


def opening_arguments(match: argparse.Namespace, program: Path, folder: Path) -> list[str]:
    seed = choose_seed(match)
    if not (match.openings or match.default_openings):
        return ["-srand", str(seed)]
    file = find_openings(match, program, folder, seed)
    kind = "pgn" if file.suffix.lower() == ".pgn" else "epd"
    source = [f"file={file.resolve()}", f"format={kind}", "order=random"]
    return ["-srand", str(seed), "-openings", *source]


def match_arguments(
    match: argparse.Namespace, players: list[Player], adjudication: list[str] = ADJUDICATION
) -> list[str]:
    """The arguments that fastchess and cutechess-cli have in common."""
    threads = [player.threads or match.threads for player in players]
    cores_per_game = sum(threads) if match.ponder else max(threads)
    concurrency = match.concurrency or max(1, (os.cpu_count() or 1) // cores_per_game)
    words = [word for player in players for word in player.arguments(match)]
    words += ["-games", "2", "-rounds", str((match.games + 1) // 2), "-repeat"]
    words += ["-concurrency", str(concurrency), "-ratinginterval", "50"]
    if match.chess960:
        words += ["-variant", "fischerandom"]
    return words + (adjudication if match.adjudicate else [])


def play(
    runner: Path, match: argparse.Namespace, players: list[Player], folder: Path, extra: list[str]
) -> int:
    """Run a match in `folder`, which keeps its games and output. Returns the runner's exit status."""
    command = [str(runner), *match_arguments(match, players), *extra]
    command += opening_arguments(match, players[0].program, folder)
    if runner.stem == "fastchess":
        command += ["-pgnout", "file=games.pgn", "nodes=true", "timeleft=true"]
        command += ["-strict", "-check-mate-pvs"] if match.strict else []
        command += ["-log", "file=engines.log", "level=trace", "engine=true"] if match.log else []
    else:
        command += ["-pgnout", "games.pgn", *(["-debug"] if match.log else [])]
    with (folder / "output.txt").open("w", buffering=1, encoding="utf-8") as output:
        print(shlex.join(command), file=output)
        with subprocess.Popen(
            command,
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as process:
            # Ctrl-C reaches the runner too, and what it prints as it ends is still wanted.
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            for line in process.stdout or []:
                print(line, end="", flush=True)
                output.write(line)
    print(f"The games and this output are in {folder}")
    return process.returncode
