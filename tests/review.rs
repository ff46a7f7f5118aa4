//! `rokade review`, and `rokade play --puzzles` on what it writes.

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
    let page = read(&folder, "b");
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
    assert!(output.contains("(a win for White to 0.0)"), "{output}");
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
fn a_refusal_names_its_cause_and_changes_no_file() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("in"), SCHOLAR).unwrap();
    for (arguments, cause) in [
        ("review in --out ./in", "it is the input"),
        ("review in --out in --force", "it is the input"),
        ("review in --out a --html ./a", "the same file"),
        ("review in --html no/a", "its folder does not exist"),
        ("review missing --out in", "missing: there is no such file"),
        ("review - --out in --force", "it has no game"),
        ("review in --syzygy nowhere", "nowhere: "),
        ("review in --threads 0", "--threads"),
        ("play --puzzles missing", "missing: there is no such file"),
    ] {
        let (is_ok, _, errors) = run(&folder, arguments, "");
        assert!(!is_ok && errors.contains(cause), "{arguments}: {errors}");
        assert_eq!(read(&folder, "in"), SCHOLAR);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn an_output_replaces_only_its_own_kind_or_an_empty_file() {
    let folder = TempDir::new().unwrap();
    let input = [
        SCHOLAR,
        "1. e4 Ke3 *\n\n[Variant \"Atomic\"]\n\n1. e4 *\n\n[Event \"No moves\"]\n\n*\n\n",
    ]
    .concat();
    assert!(run(&folder, "review - --nodes 2000 --out g --html h --puzzles p", &input).0);
    let [games, page, puzzles] = ["g", "h", "p"].map(|name| read(&folder, name));
    let from_lichess = "1. e4 { [%eval 0.2] } e5 { [%eval 0.2] } *\n";
    for (old, accepted_by) in [
        ("\n", "--out --html --puzzles"),
        (&games, "--out"),
        (&games.replace('\n', "\r\n"), "--out"),
        (&page, "--html"),
        (&puzzles, "--puzzles"),
        (SCHOLAR, ""),
        (from_lichess, ""),
        (&[&games, SCHOLAR].concat(), ""),
        (&[&games, "1. d4 d5 2. Ke3 {mine} *"].concat(), ""),
        (&games.replacen("{ [%eval", "{ Mine. [%eval", 1), ""),
        (&[&games, "{Mine}"].concat(), ""),
        (&puzzles.replacen("Find the one", "Mine. Find the one", 1), ""),
        (&[&puzzles, SCHOLAR].concat(), ""),
        ("<!DOCTYPE html><title>Mine</title>", ""),
        ("Buy milk.", ""),
    ] {
        for flag in ["--out", "--html", "--puzzles"] {
            fs::write(folder.path().join("old"), old).unwrap();
            let (is_ok, _, errors) =
                run(&folder, &format!("review - --nodes 1 {flag} old"), CHESS960);
            assert_eq!(is_ok, accepted_by.contains(flag), "{flag} on {old}: {errors}");
            assert!(is_ok || errors.contains("--force") && read(&folder, "old") == old);
        }
    }
    assert!(run(&folder, "review - --nodes 1 --html old --force", CHESS960).0);
    assert!(read(&folder, "old").starts_with("<!DOCTYPE html>"));
}

#[test]
fn words_that_the_input_has_too_do_not_protect_a_review() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("in"), ["{Heading}\n\n", SCHOLAR, "{The end}\n"].concat())
        .unwrap();
    let review = || run(&folder, "review in --nodes 500 --out out", "").0;
    assert!(review() && review());
    // Earlier releases wrote no checksum.
    let lines = read(&folder, "out");
    let unsealed =
        String::from_iter(lines.split_inclusive('\n').filter(|line| !line.contains("Checksum")));
    for (old, is_replaced) in [(&unsealed, true), (&unsealed.replace("<img", "Mine <img"), false)] {
        fs::write(folder.path().join("out"), old).unwrap();
        assert_eq!((review(), read(&folder, "out") != *old), (is_replaced, is_replaced));
    }
}

#[test]
fn games_that_are_all_passed_over_are_copied_but_replace_nothing() {
    let (folder, game) = (TempDir::new().unwrap(), "[Variant \"Atomic\"]\n\n1. e4 *\n\n");
    let (is_ok, output, errors) = run(&folder, "review -", game);
    assert!(!is_ok && output == game && errors.contains("copied as it is"), "{errors}");
    assert!(!run(&folder, "review - --out new --html page", game).0);
    assert_eq!((read(&folder, "new"), fs::read_dir(&folder).unwrap().count()), (game.into(), 1));
    for (arguments, input) in
        [("review - --out new --force", "1. Ke3 *"), ("review -", "Buy milk.")]
    {
        let (is_ok, output, errors) = run(&folder, arguments, input);
        assert!(!is_ok && output.is_empty() && errors.contains("nothing is written"), "{errors}");
        assert_eq!(read(&folder, "new"), game);
    }
}

#[cfg(unix)]
#[test]
fn no_two_outputs_share_a_file_under_any_name() {
    for outputs in ["--html a > a", "--out a >> a", "--out link --html a", "--html /dev/stdout > a"]
    {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("in"), SCHOLAR).unwrap();
        let script = format!("ln -s a link; \"$0\" review in --nodes 1 --force {outputs}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_rokade")]).current_dir(&folder);
        let output = shell.output().unwrap();
        assert!(!output.status.success(), "{outputs}");
        assert!(fs::read(folder.path().join("a")).unwrap_or_default().is_empty());
    }
}

#[test]
fn a_finished_review_is_kept_if_a_name_has_been_taken_meanwhile() {
    let folder = TempDir::new().unwrap();
    let mut child = start(&folder, "review - --nodes 1 --out a.pgn --html b.html");
    let mut input = child.stdin.take().unwrap();
    // More than a pipe holds, so the review has begun to read when this returns.
    input.write_all([SCHOLAR, &"\n".repeat(1 << 18)].concat().as_bytes()).unwrap();
    fs::write(folder.path().join("b.html"), "mine").unwrap();
    drop(input);
    let output = child.wait_with_output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && errors.contains("No file has been replaced"), "{errors}");
    assert!(read(&folder, "b.html") == "mine" && !folder.path().join("a.pgn").exists());
    let kept = errors.split("a.pgn is kept as ").nth(1).unwrap().split(". ").next().unwrap();
    assert!(read(&folder, kept).contains("BlackAccuracy"));
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_the_old_file_and_no_draft() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("out"), "old").unwrap();
    let mut child = start(&folder, "review - --out out --force");
    let _open_input = child.stdin.take();
    while fs::read_dir(&folder).unwrap().count() < 2 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!((read(&folder, "out"), fs::read_dir(&folder).unwrap().count()), ("old".into(), 1));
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
    let folder = TempDir::new().unwrap();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/games")).unwrap() {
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
