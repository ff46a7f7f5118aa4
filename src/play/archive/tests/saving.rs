//! What a save writes, and what it keeps.

use super::*;

#[test]
fn a_save_keeps_every_other_byte_in_any_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        latin1,
        |text| [b"\xEF\xBB\xBF".into(), latin1(text)].concat(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let before = format!("{FINISHED}{}{FINISHED}", SAVED.replace("O-O", "O-O  {trygt på g1}"));
    for encode in encodings {
        let sample = Sample::new(encode(&before));
        sample.play("Nf6");
        assert_eq!(
            fs::read(&sample.path).unwrap(),
            encode(&before.replace("g1} *", "g1} 4... Nf6 *"))
        );
    }
}

#[test]
fn random_games_are_saved_move_by_move_and_resumed() {
    for seed in 0..4 {
        let (sample, plies) = (Sample::new(FINISHED.trim_end()), random_game(seed));
        let (mut archive, mut game) =
            (sample.open().0, CasualGame::new(plies[0].0, Color::Black, 2000));
        for &(_, mv) in plies.iter().take(40) {
            game.play(mv);
            archive.save(&game).unwrap();
        }
        game.take_back();
        archive.save(&game).unwrap();
        assert_eq!(sample.resume().1.plies(), game.plies());
        let text = sample.text();
        assert!(
            text.starts_with(FINISHED)
                && text
                    .lines()
                    .skip_while(|line| !line.starts_with("1. "))
                    .all(|line| line.len() < 80 || line.starts_with('['))
        );
        assert_eq!(text.contains("[Variant \"Chess960\"]"), seed % 2 == 1);
    }
}

#[test]
fn a_number_before_the_tags_is_not_where_the_moves_go() {
    let tags = "1.[Event \"a\"]\n[White \"Rokade\"]\n[Result \"*\"]";
    let sample = Sample::new(format!("{tags}\n"));
    sample.play("e4");
    assert_eq!(sample.text(), format!("{tags}\n\n1. e4 *\n"));
}

#[test]
fn the_result_follows_the_game() {
    let sample = Sample::new(SAVED);
    let (mut archive, mut game) = sample.resume();
    game.decision = Some(Ending::Agreement);
    archive.save(&game).unwrap();
    assert_eq!(sample.text(), SAVED.replace('*', "1/2-1/2"));
    assert!(sample.open().1.is_none());
    game.decision = None;
    game.take_back();
    archive.save(&game).unwrap();
    assert_eq!(sample.text(), SAVED.replace("Bc5 4. O-O ", ""));
}

#[test]
fn taking_back_an_annotated_move_leaves_its_game_alone() {
    for note in ["Bc5!", "Bc5 {sharp}", "Bc5 (3... Nf6)", "Bc5 $1"] {
        let before = SAVED.replace("Bc5", note);
        let sample = Sample::new(&before);
        let (mut archive, mut game) = sample.resume();
        game.take_back();
        assert_eq!(archive.save(&game).unwrap(), Saved::AsCopy);
        assert!(sample.text().starts_with(&before));
        assert_eq!(sample.resume().1.plies().len(), 5);
    }
}

#[test]
fn what_another_program_writes_meanwhile_is_kept() {
    let sample = Sample::new(SAVED);
    let (mut archive, mut game) = sample.resume();
    fs::write(&sample.path, format!("{FINISHED}{SAVED}")).unwrap();
    game.play(game.position().parse_move("d6").unwrap());
    archive.save(&game).unwrap();
    assert_eq!(sample.text(), format!("{FINISHED}{}", SAVED.replace("O-O", "O-O d6")));

    let edited = sample.text().replace("d6", "a6");
    fs::write(&sample.path, &edited).unwrap();
    assert_eq!(archive.save(&game).unwrap(), Saved::AsCopy);
    assert!(sample.text().starts_with(&edited));
}

#[test]
fn a_file_that_cannot_be_saved_in_is_refused_at_once() {
    let cause = |path: &Path| Archive::open(path, &Wanted::default()).unwrap_err().cause;
    let sample = Sample::new(SAVED);
    assert!(cause(sample.folder.path()).contains("not a file"));
    assert!(cause(&sample.folder.path().join("no/games.pgn")).contains("folder does not exist"));
    let large = Sample::new("");
    fs::File::create(&large.path).unwrap().set_len(17 << 20).unwrap();
    assert!(cause(&large.path).contains("up to 16 MiB"));
    let mut permissions = fs::metadata(&sample.path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&sample.path, permissions).unwrap();
    assert!(cause(&sample.path).contains("read-only"));
}

#[test]
fn a_save_follows_links_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sample = Sample::new("");
    fs::set_permissions(&sample.path, fs::Permissions::from_mode(0o640)).unwrap();
    for target in ["games.pgn", "unmade.pgn"] {
        let link = sample.folder.path().join(format!("to-{target}"));
        symlink(target, &link).unwrap();
        Archive::open(&link, &Wanted::default()).unwrap().0.save(&from_start("e4")).unwrap();
        assert!(link.is_symlink());
        assert!(
            fs::read_to_string(sample.folder.path().join(target)).unwrap().ends_with("1. e4 *\n")
        );
    }
    assert_eq!(fs::metadata(&sample.path).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(sample.folder.path()).unwrap().count(), 4, "no draft is left");
}

#[test]
fn a_new_game_can_follow_whatever_ends_the_file() {
    let endings: [&[u8]; 7] = [
        b"\xff",
        b"\0\0",
        b")",
        b"{cut",
        b"[Event \"cut",
        b"[FEN \"8\"]",
        b"[Site \"a\"] 1. e4 (1. d",
    ];
    for ending in endings {
        let before = [FINISHED.trim_end().as_bytes(), ending].concat();
        let sample = Sample::new(&before);
        sample.open().0.save(&from_start("e4")).unwrap();
        assert!(fs::read(&sample.path).unwrap().starts_with(&before));
        assert_eq!(sample.resume().1.plies(), from_start("e4").plies());
    }
}

#[test]
fn a_game_that_could_not_be_saved_is_saved_later() {
    let sample = Sample::new("");
    let mut archive = sample.open().0;
    fs::remove_file(&sample.path).unwrap();
    fs::create_dir(&sample.path).unwrap();
    assert!(archive.save(&from_start("e4")).is_err());
    assert!(archive.close_game(&from_start("e4")).is_err());
    assert!(archive.catch_up(&from_start("")).is_err());
    fs::remove_dir(&sample.path).unwrap();
    archive.save(&from_start("d4")).unwrap();
    let text = sample.text();
    assert!(
        text.contains("\"abandoned\"]\n\n1. e4 *\n\n[Event") && text.ends_with("1. d4 *\n"),
        "{text}"
    );
}
