//! The trainer's program.

#![cfg(feature = "train")]

use std::process::Command;

#[test]
fn a_machine_without_a_gpu_is_told_so_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_rokade-train"))
        .args(["gpu", "--teacher", "absent", "--output", "out", "--minutes", "1"])
        .env("CUDA_VISIBLE_DEVICES", "-1")
        .current_dir(&folder)
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.starts_with("error: there is no usable NVIDIA GPU: "), "{message}");
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_recorded_search_goes_on_past_its_usual_time_and_its_moves_are_judged() {
    let folder = tempfile::tempdir().unwrap();
    let book = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2P2N2/PP1P1PPP/RNBQK2R w KQkq -";
    std::fs::write(folder.path().join("book"), book).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_rokade-train"))
        .args(["timing", "--book", "book", "--games", "1", "--nodestime", "3"])
        .current_dir(&folder)
        .output()
        .unwrap();
    let game: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let (searches, mut choices) = (game["searches"].as_array().unwrap(), 0);
    let of_passes = |search: &serde_json::Value, key: &str| {
        let passes = search["passes"].as_array().unwrap();
        Vec::from_iter(passes.iter().map(|pass| pass[key].as_f64().unwrap()))
    };
    let usual = searches[0]["usual"].as_f64().unwrap();
    assert_eq!(of_passes(&searches[0], "nodes").last(), Some(&(6.0 * usual)));
    for search in searches {
        let expected = of_passes(search, "expected");
        assert!(of_passes(search, "nodes").is_sorted());
        assert!(expected.iter().all(|score| (0.0..=1.0).contains(score)));
        choices += usize::from(expected.iter().any(|&score| score != expected[0]));
    }
    assert!(choices > 0);
}
