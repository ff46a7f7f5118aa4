//! Every command that reads a file names the code page that it reads it in.

use std::fs;
use std::process::{Command, Stdio};

#[test]
fn a_stray_byte_is_named_with_its_line_and_the_code_page() {
    let folder = tempfile::tempdir().unwrap();
    let record = "7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; dm 1; id \"Müller\";\n";
    let game = "[FEN \"7k/8/6K1/8/8/8/8/R7 w - - 0 1\"] 1. Kf6 {Müller} *\n";
    for (name, text, stray) in
        [("a.epd", record, b"# Sj\xf6berg\n"), ("a.pgn", game, b"; Sj\xf6berg\n")]
    {
        fs::write(folder.path().join(name), [text.repeat(2).as_bytes(), stray].concat()).unwrap();
    }
    for arguments in [
        "review a.pgn --nodes 1",
        "solve a.epd",
        "suite a.epd --nodes 100",
        "play --puzzles a.pgn",
        "play --pgn a.pgn",
        "genfens 1 book a.epd plies 0",
        "genfens 1 book a.pgn plies 0",
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rokade"));
        command.args(arguments.split(' ')).current_dir(&folder).stdin(Stdio::null());
        let output = command.output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let said = Vec::from_iter(said.split_whitespace()).join(" ");
        let notice = "line 3 is not UTF-8, so all of the text is read as windows-1252.";
        assert!(
            output.status.success() && said.matches(notice).count() == 1,
            "{arguments}: {said}"
        );
    }
}
