//! `rokade review`, and `rokade play --puzzles` on what it writes.

#[path = "review/outputs.rs"]
mod outputs;

use std::fs;
use std::io::Write;
use std::process::{Child, Command, Output, Stdio};

use rokade::record::{GameTree, PgnReader};
use tempfile::TempDir;

const SCHOLAR: &str = "[White \"Ann\"]\n[Black \"</script><b>Bo\"]\n\n\
    1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {<img src=x>} 4. d3 Nxh5 0-1\n\n";
const CHESS960: &str = "[Variant \"Chess960\"]\n\
    [FEN \"1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb - 0 1\"]\n\n1. O-O-O O-O *\n\n";

fn start(folder: &TempDir, arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rokade"));
    command.current_dir(folder).args(arguments.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Whether it succeeds, and its standard output and error.
fn run(folder: &TempDir, arguments: &str, input: &str) -> (bool, String, String) {
    let mut child = start(folder, arguments);
    // A refusal may come before the input is read.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    (status.success(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn games(pgn: &[u8]) -> Vec<GameTree> {
    PgnReader::new(pgn).map(Result::unwrap).collect()
}

#[test]
fn games_come_back_in_order_whatever_the_threads_and_a_broken_one_is_named() {
    let (folder, input) =
        (TempDir::new().unwrap(), [SCHOLAR, "1. Ke3 e5 *\n\n", CHESS960].concat());
    let (is_ok, output, errors) = run(&folder, "review - --nodes 2000 --threads 1", &input);
    assert!(is_ok && errors.contains("line 6: Ke3 is not legal for White. Game 2"), "{errors}");
    assert_eq!(output.matches("[%eval").count(), 10);
    let (before, after) = output.split_once("\n\n1. Ke3 e5 *\n\n").unwrap();
    let games = games([before, after].join("\n").as_bytes());
    assert!(games[0].tag("BlackAccuracy").is_some() && games[1].tag("FEN").is_some());
    assert_eq!(run(&folder, "review - --nodes 2000 --threads 3", &output).1, output);
}

#[test]
fn nothing_of_the_input_is_lost_and_a_second_review_adds_nothing() {
    let long = format!("[Event \"Long\"]\n\n1. e4 {{{}}} *\n\n", "word ".repeat(1 << 20));
    let input = format!(
        "Round 1\n{{Notes}}\n{SCHOLAR}{{Tired}}\n\n{long}[Annotator \"A\"]\n[Annotator \"B\"]\n\n\
         1. e4) e5 2. Ke4 {{to the centre}} Ke5 1-0\n\n{{The end}}\n"
    );
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("in"), input).unwrap();
    let (is_ok, _, errors) = run(&folder, "review in --nodes 100 --out out", "");
    for message in [
        "line 10: the game has over 4 MiB of text. Game 2 is passed over",
        "line 17: a ) closes no variation. Game 3 is reviewed all the same",
        "line 17: Ke4 is not legal for White. Game 3 is reviewed up to there",
    ] {
        assert!(is_ok && errors.contains(message), "{errors}");
    }
    let output = read(&folder, "out");
    assert!(
        output.starts_with("; Round 1\n{Notes}\n\n[Event") && output.ends_with("\n{The end}\n\n")
    );
    assert!(output.contains(&format!("0-1\n\n{{Tired}}\n\n{long}[Event")));
    assert!(output.contains("[Annotator \"A\"]\n[Annotator \"B\"]\n"));
    assert!(output.replace('\n', " ").contains("] } { 2. Ke4 (to the centre) Ke5 } 1-0"));
    assert!(run(&folder, "review out --nodes 100", "").1 == output);
}

#[test]
fn the_page_keeps_names_and_comments_as_text() {
    let folder = TempDir::new().unwrap();
    let (is_ok, summary, _) = run(&folder, "review - --nodes 2000 --out a --html b", SCHOLAR);
    assert!(is_ok && summary.starts_with("Game 1, White (Ann): accuracy "), "{summary}");
    // The name of an XML namespace is no address that a browser asks.
    let page = ["2000/svg", "1999/xhtml", "1998/Math/MathML"]
        .iter()
        .fold(read(&folder, "b"), |page, name| {
            page.replace(&format!("http://www.w3.org/{name}"), "")
        });
    assert!(!page.contains("<b>Bo") && !page.contains("<img") && !page.contains("://"));
    let data = page.split("class=\"game\">").nth(1).unwrap().split("</script>").next().unwrap();
    let data: serde_json::Value = serde_json::from_str(data).unwrap();
    assert_eq!(data["players"][1]["name"], "</script><b>Bo");
    assert_eq!(data["plies"][6]["error"]["refutation"][0]["move"], "4. Qxf7#");
}

#[test]
fn the_run_the_page_and_the_json_end_in_the_players_report() {
    let (folder, input) = (TempDir::new().unwrap(), [SCHOLAR, CHESS960, SCHOLAR].concat());
    let arguments = "review - --nodes 1000 --player ANN --html page --json data";
    for _ in 0..2 {
        let (is_ok, games, report) = run(&folder, arguments, &input);
        assert!(is_ok && report.contains("As White: 2 games, 0 won, 0 drawn, 2 lost"), "{report}");
        assert!(games.contains("[Opening \"Bishop's Opening") && !games.contains("Report"));
    }
    assert!(read(&folder, "page").contains("class=\"report\">{"));
    let data: serde_json::Value = serde_json::from_str(&read(&folder, "data")).unwrap();
    assert_eq!([&data["version"], &data["games"][2]["number"]], [1, 3]);
    let place = &data["report"]["errors"][0]["positions"][0];
    let index = |name: &str| place[name].as_u64().unwrap() as usize;
    let ply = &data["games"][index("game") - 1]["plies"][index("ply")];
    assert_eq!([&ply["move"], &ply["error"]["kind"]["subject"]], ["4. d3", "mates"]);

    let (is_ok, games, errors) = run(&folder, "review - --player Cy", &input);
    assert!(
        !is_ok && games.is_empty() && errors.contains("no game has a player named"),
        "{errors}"
    );
}

#[test]
fn a_report_is_on_one_person() {
    let folder = TempDir::new().unwrap();
    let names = ["Lee, Ann", "Ann", "Lee, Bea", "ANN LEE"];
    let input = String::from_iter(names.map(|name| format!("[White \"{name}\"]\n1. e4 *\n\n")));
    for (name, said) in [
        ("Ann", "In all: 1 game,"),
        ("ann,lee", "In all: 2 games,"),
        ("Lee", "fits several players: \"Lee, Ann\", \"Lee, Bea\"."),
    ] {
        let (is_ok, _, errors) =
            run(&folder, &format!("review - --nodes 1 --player {name}"), &input);
        assert!(errors.contains(said) && is_ok == (name != "Lee"), "{errors}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_tablebases_show_a_win_that_is_thrown_away() {
    let game =
        "[FEN \"8/8/8/3k4/8/8/4P3/4K3 w\"]\n1. Kf2 *\n\n[FEN \"4k3/8/8/8/8/8/4P3/4K3 w\"]\n1. e4 *";
    let arguments =
        concat!("review - --nodes 50 --syzygy ", env!("CARGO_MANIFEST_DIR"), "/../shared/syzygy");
    let output = run(&TempDir::new().unwrap(), arguments, game).1.replace('\n', " ");
    assert!(
        output.contains("Kf2 { [%eval 0.00] }") && output.contains("e4 $4 { [%eval 0.00]"),
        "{output}"
    );
    assert!(output.contains("(a win for White, not 0.0)"), "{output}");
}

#[test]
fn a_missed_mate_becomes_a_puzzle_that_can_be_solved() {
    let folder = TempDir::new().unwrap();
    assert!(run(&folder, "review - --nodes 2000 --puzzles p --player ann", SCHOLAR).0);
    let puzzles = read(&folder, "p");
    assert!(puzzles.contains("4. Qxf7#") && !puzzles.contains(" b KQkq"), "{puzzles}");
    let skips = "solution\n".repeat(games(puzzles.as_bytes()).len() - 1);
    let (is_ok, output, _) =
        run(&folder, "play --puzzles p", &format!("{skips}Qxe5\nhint\nQxf7\n"));
    let output = Vec::from_iter(output.split_whitespace()).join(" ");
    for part in ["Qxe5+ is not the move. It loses", "You have mate in 1", "Solved: 4. Qxf7#"] {
        assert!(is_ok && output.contains(part), "no {part:?} in {output}");
    }

    let (_, _, errors) = run(&folder, "review - --nodes 2000 --puzzles p --player Cy", SCHOLAR);
    assert!(errors.contains("no game has a player named \"Cy\""), "{errors}");
    assert_eq!(read(&folder, "p"), puzzles);
}

#[test]
fn perfect_play_in_an_ending_is_no_error_and_a_win_that_is_given_away_is_one() {
    let review = |fen: &str, moves: &str| {
        let game = format!("[FEN \"{fen}\"] {moves} *");
        run(&TempDir::new().unwrap(), "review - --nodes 2000", &game).1.replace('\n', " ")
    };
    let perfect = review("7k/8/5K2/8/8/8/8/6R1 b", "1... Kh7 2. Rg2 Kh8 3. Kf7 Kh7 4. Rh2#");
    assert!(perfect.contains("[%eval #") && !perfect.contains('$'), "{perfect}");
    let thrown = review("8/8/8/8/2k5/8/3B4/N3K3 w", "1. Nb3 Kxb3");
    assert!(thrown.contains("1. Nb3 $4"), "{thrown}");
}

#[test]
#[ignore = "needs ../shared, python-chess and pgn-extract"]
fn shared_games_come_back_intact_and_other_programs_read_them() {
    let compare = "import sys, chess.pgn
old, new = (open(path, encoding='utf-8-sig') for path in sys.argv[1:])
while game := chess.pgn.read_game(old):
    again = chess.pgn.read_game(new)
    assert not again.errors and list(again.mainline_moves()) == list(game.mainline_moves())
    assert all(again.headers[name] == value for name, value in game.headers.items())
    assert all(node.eval() is not None for node in again.mainline())
assert chess.pgn.read_game(new) is None";
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/games")).unwrap() {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("in"), fs::read(entry.unwrap().path()).unwrap()).unwrap();
        let (is_ok, _, errors) = run(&folder, "review in --nodes 300 --out out", "");
        assert!(is_ok && errors.is_empty(), "{errors}");
        for (program, arguments) in [
            ("python3", ["-c", compare, "in", "out"]),
            ("pgn-extract", ["--quiet", "--allownullmoves", "-r", "out"]),
        ] {
            let output =
                Command::new(program).args(arguments).current_dir(&folder).output().unwrap();
            assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        }
    }
}
