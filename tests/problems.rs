//! `rokade solve` and `rokade suite`.

use std::fs;
use std::process::Command;

/// A mate in two by a sacrifice into zugzwang.
const ZUGZWANG: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w";
const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";

/// The exit status, the output and the errors.
fn rokade(arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_rokade")).args(arguments).output().unwrap();
    let [said, errors] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    (output.status.code().unwrap(), said, errors)
}

fn with_file(command: &str, text: &str, flags: &[&str]) -> (i32, String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    rokade(&[&[command, file.path().to_str().unwrap()], flags].concat())
}

/// The time only turns a hang into a failure.
fn solve(fen: &str) -> String {
    let (status, said, errors) = rokade(&["solve", fen, "--hash", "4", "--movetime", "120000"]);
    assert_eq!((status, errors.as_str()), (0, ""));
    said
}

#[test]
fn a_sound_problem_has_one_key() {
    let said = solve(ZUGZWANG);
    assert!(said.starts_with("Mate in 2, proved shortest.\n  key:  1. Ra6 "), "{said}");
    assert!(said.ends_with("#\nThere is no other key.\n") && !said.contains("cook"), "{said}");
    let (_, unquoted, _) = rokade(&["solve", "6k1/5ppp/8/8/8/8/8/R3K3", "w", "-", "-", "0", "1"]);
    assert!(unquoted.starts_with("Mate in 1, proved shortest.\n  key:  1. Ra8#"), "{unquoted}");
}

#[test]
fn every_cook_is_shown() {
    let said = solve("7k/8/5K2/8/8/8/8/1Q4R1 w");
    assert!(said.starts_with("Mate in 2, proved") && said.contains("There are 15 keys"), "{said}");
    assert_eq!(said.matches("cook: 1. ").count(), 14);
}

#[test]
fn the_lack_of_a_mate_is_told_from_a_lack_of_time() {
    assert!(solve("k7/8/8/8/8/8/8/KN6 w").starts_with("No mate: this is proved."));
    assert_eq!(solve("7k/5Q2/6K1/8/8/8/8/8 b"), "No mate: there is no legal move.\n");
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w";
    assert!(rokade(&["solve", start, "--movetime", "50"]).1.contains("it ran out of time"));
}

#[test]
fn a_file_of_problems_goes_on_after_a_bad_line() {
    let text = format!("{BACK_RANK} id \"first\";\r\n8/8 w\r\n{ZUGZWANG}\r\n");
    let (status, said, errors) = with_file("solve", &text, &[]);
    assert!(said.starts_with(&format!("first: {BACK_RANK} 0 1\nMate in 1")), "{said}");
    assert!(said.contains(&format!("line 3: {ZUGZWANG} - - 0 1\nMate in 2")), "{said}");
    assert!(status == 1 && errors.contains("line 2 is passed over: a FEN starts with 8 ranks"));
    assert!(rokade(&["solve", "gone.epd"]).2.contains("\"gone.epd\" is no file, and no position"));
}

#[test]
fn a_suite_is_scored_by_every_demand() {
    let text = [
        "bm Ra8#; id \"a\";",
        "BM ra7 a1a8",
        "am Ra7 Kd1;",
        "dm 1;",
        "bm #2; 00:54;",
        "bm Ra7;",
        "bm Ra8; am Ra8;",
        "dm -3;",
    ]
    .map(|operations| format!("{BACK_RANK} {operations}\n"))
    .concat()
        + &format!("{ZUGZWANG} - - dm 1;");
    let (status, said, errors) = with_file("suite", &text, &["--nodes", "5000"]);
    assert_eq!((status, errors.as_str()), (0, ""));
    let verdicts = Vec::from_iter(said.lines().map(|line| &line[..6]));
    assert_eq!(verdicts, [&["solved"; 5][..], &["failed"; 4], &["5 of 9"]].concat());
    assert!(said.starts_with("solved  a: Ra8# (#1)\n"), "{said}");
    assert!(said.contains("failed  line 7: Ra8# (#1); wanted bm Ra8#, am Ra8#\n"), "{said}");
}

#[test]
fn a_record_that_cannot_be_scored_is_named_and_not_counted() {
    let text =
        ["bm Qh5;", "id \"x\";", "dm soon;", "bm Ra8;"].map(|rest| format!("{BACK_RANK} {rest}"));
    let (status, said, errors) = with_file("suite", &text.join("\n"), &["--movetime", "20"]);
    assert!(status == 1 && said.ends_with("\n1 of 1\n"), "{said}");
    for (line, cause) in errors.lines().zip(["bm: ", "no bm, am or dm", "not \"soon\""]) {
        assert!(line.contains(cause), "{errors}");
    }
    assert_eq!(errors.lines().count(), 3);
    assert!(with_file("suite", "\n", &[]).2.contains("it holds no position"));
    assert_eq!(with_file("suite", &text[3], &["--nodes", "9", "--movetime", "9"]).0, 2);
}
