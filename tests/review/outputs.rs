//! The files that a review writes, and those that it refuses to replace.

use std::fs;
use std::io::Write;
#[cfg(unix)]
use std::process::{Command, Stdio};

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::TempDir;

use super::{CHESS960, SCHOLAR, games, read, run, start};

/// A shell that runs `script` in `folder`, with the program as `$0`.
#[cfg(unix)]
fn shell(folder: &TempDir, script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_rokade")]).current_dir(folder);
    shell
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
        (&[&page, "Mine"].concat(), ""),
        (&input, ""),
        ("<!DOCTYPE html><title>Mine</title>", ""),
        ("Buy milk.", ""),
    ] {
        for flag in ["--out", "--html", "--puzzles"] {
            fs::write(folder.path().join("old"), old).unwrap();
            let (is_ok, _, errors) =
                run(&folder, &format!("review - --nodes 1 {flag} old"), &input);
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
fn a_file_that_is_piped_in_and_named_as_the_output_loses_nothing() {
    let (folder, games) = (TempDir::new().unwrap(), "1. d4 *\n\n1. d4 d5 2. Kd3 {My notes} *\n");
    fs::write(folder.path().join("both"), games).unwrap();
    let (is_ok, _, errors) = run(&folder, "review - --nodes 1 --out both", games);
    assert!(!is_ok && errors.contains("--force") && read(&folder, "both") == games, "{errors}");
    assert!(run(&folder, "review - --nodes 1 --out both --force", games).0);
    assert!(read(&folder, "both").replace('\n', " ").contains("My notes"));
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
        let output = shell(&folder, &script).output().unwrap();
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
    // The last one is started as by `nohup`, and so goes on.
    for (setup, signal) in [("", "TERM"), ("", "HUP"), ("trap '' HUP;", "HUP")] {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("out"), "old").unwrap();
        let mut review = shell(&folder, &format!("{setup} exec \"$0\" review - --out out --force"));
        let mut child = review.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        while fs::read_dir(&folder).unwrap().count() < 2 {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        // Tests that run under `nohup` pass that on.
        let is_ignored =
            shell(&folder, &format!("{setup} kill -{signal} $$")).status().unwrap().success();
        shell(&folder, &format!("kill -{signal} {}", child.id())).status().unwrap();
        if is_ignored {
            input.write_all(b"1. e4 *").unwrap();
            drop(input);
        }
        assert_eq!(child.wait().unwrap().code(), Some(i32::from(!is_ignored)), "{signal}");
        assert_eq!(
            (read(&folder, "out") != "old", fs::read_dir(&folder).unwrap().count()),
            (is_ignored, 1)
        );
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_replaces_no_file() {
    let folder = TempDir::new().unwrap();
    assert!(run(&folder, "review - --nodes 1 --out a --html b", "1. e4 *").0);
    let before = [read(&folder, "a"), read(&folder, "b")];
    // The games fit under this limit, and the page does not.
    let script = "ulimit -f 8; echo '1. d4 *' | \"$0\" review - --nodes 1 --out a --html b";
    assert_eq!(shell(&folder, script).output().unwrap().status.code(), Some(1));
    assert_eq!([read(&folder, "a"), read(&folder, "b")], before);
}

#[test]
fn an_output_is_compressed_as_its_name_says() {
    let folder = TempDir::new().unwrap();
    for _ in 0..2 {
        let arguments = "review - --nodes 1 --out a.pgn.gz --json b.json.zst --html c.html.gz";
        assert_eq!(run(&folder, arguments, SCHOLAR).2, "");
    }
    let [packed, data] =
        ["a.pgn.gz", "b.json.zst"].map(|name| fs::read(folder.path().join(name)).unwrap());
    assert!(packed.starts_with(b"\x1f\x8b") && games(&packed)[0].tag("WhiteAccuracy").is_some());
    assert!(zstd::decode_all(&*data).unwrap().ends_with(b"\"report\":null}\n"));
    for (arguments, cause) in
        [("review - --out a.zip", "a .zip file cannot"), ("play --pgn b.pgn.gz", "plain text")]
    {
        let (is_ok, _, errors) = run(&folder, arguments, SCHOLAR);
        assert!(!is_ok && errors.contains(cause), "{errors}");
    }
}

#[test]
fn the_games_before_a_cut_are_kept_and_padding_is_no_fault() {
    for name in ["Ann", "Åse"] {
        let mut packer = GzEncoder::new(Vec::new(), Compression::none());
        let game = format!("[White \"{name}\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 *\n\n");
        packer.write_all(game.repeat(3).as_bytes()).unwrap();
        let (whole, folder) = (packer.finish().unwrap(), TempDir::new().unwrap());
        let review = |input: &[u8]| {
            fs::write(folder.path().join("in"), input).unwrap();
            run(&folder, &format!("review in --nodes 1 --out out.pgn --player {name}"), "")
        };
        assert!(review(&[&whole[..], &[0; 512]].concat()).0);
        let (is_ok, _, errors) = review(&whole[..whole.len() - 30]);
        assert!(!is_ok && errors.contains("cut short. No file has been replaced"), "{errors}");
        let kept = errors.split(" is kept as ").nth(1).unwrap().trim_end().trim_end_matches('.');
        let count = |name| games(read(&folder, name).as_bytes()).len();
        assert_eq!((count("out.pgn"), count(kept)), (3, 2));
    }
}
