//! Whether `rokade review` names what a coach would, on the errors in `reasons.txt`.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A change to the search may move a few of the cases, so not all of them have to hold.
const LEAST_PERCENT: usize = 70;

#[test]
fn most_errors_get_the_reason_that_a_coach_would_give() {
    let rows = include_str!("reasons.txt").lines().filter(|row| !row.starts_with('#'));
    let cases = Vec::from_iter(rows.map(|row| Vec::from_iter(row.split(" | "))));
    let games = cases.iter().map(|case| format!("[FEN \"{}\"]\n\n{} *\n\n", case[0], case[1]));
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("in"), String::from_iter(games)).unwrap();
    let mut review = Command::new(env!("CARGO_BIN_EXE_rokade"));
    review.current_dir(&folder).args("review in --nodes 8000 --json out".split(' '));
    assert!(review.output().unwrap().status.success());
    let data: Value =
        serde_json::from_slice(&fs::read(folder.path().join("out")).unwrap()).unwrap();

    let mut misses = Vec::new();
    for (case, game) in cases.iter().zip(data["games"].as_array().unwrap()) {
        let text = game["plies"][1]["error"]["text"].as_str().unwrap_or_default();
        let has = |part: &str| part.split('/').any(|words| text.contains(words));
        if !case[2].split("; ").all(has) {
            misses.push(format!("{}\n    {text}", case.join(" | ")));
        }
    }
    let held = cases.len() - misses.len();
    println!("{held} of {} hold\n{}", cases.len(), misses.join("\n"));
    assert!(100 * held >= LEAST_PERCENT * cases.len());
}
