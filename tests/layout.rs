//! Imports between the folders of `src/` point one way.

use std::fs;
use std::path::{Path, PathBuf};

/// Each folder, and the folders that it may use.
#[rustfmt::skip]
const LAYERS: &[(&str, &[&str])] = &[
    ("os", &[]),
    ("io", &["os"]),
    ("cpu", &[]),
    ("chess", &["cpu"]),
    ("record", &["io", "chess"]),
    ("nnue", &["os", "io", "cpu", "chess"]),
    ("book", &["io", "chess"]),
    ("tablebase", &["os", "chess"]),
    ("endgame", &["chess"]),
    ("search", &["os", "cpu", "chess", "nnue", "endgame", "tablebase"]),
    ("mate", &["cpu", "chess"]),
    ("levels", &["cpu", "chess", "nnue", "search"]),
    ("engine", &["os", "io", "cpu", "chess", "nnue", "endgame", "book", "tablebase", "search", "mate", "levels"]),
    ("analysis", &["os", "io", "chess", "record", "engine"]),
    ("coach", &["chess", "record", "engine"]),
    ("sparring", &["chess", "record", "engine", "coach"]),
    ("uci", &["os", "io", "chess", "record", "engine", "analysis"]),
    ("play", &["os", "io", "chess", "record", "engine", "coach", "sparring"]),
    ("cli", &["os", "io", "chess", "record", "engine", "analysis", "coach", "uci", "play"]),
    ("train", &["os", "io", "cpu", "chess", "record", "nnue", "search", "levels", "engine", "analysis", "coach", "sparring"]),
];

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn sources(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() {
        return entries(&path).flat_map(sources).collect();
    }
    Vec::from_iter(path.extension().is_some_and(|extension| extension == "rs").then_some(path))
}

/// The first name of each path in `tree`, which is one path or a group in braces.
fn first_names(tree: &str) -> Vec<&str> {
    let name = |text: &str| {
        text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len())
    };
    let (mut starts, mut depth) = (vec![tree], 0);
    for (index, letter) in tree.char_indices() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        match (depth, letter) {
            (0, _) => break,
            (1, '{' | ',') => starts.push(tree[index + 1..].trim_start()),
            _ => {}
        }
    }
    starts.into_iter().map(|start| &start[..name(start)]).filter(|name| !name.is_empty()).collect()
}

/// The folders that `code` names from the crate's root, which `super` can reach too.
fn folders_used(code: &str) -> Vec<String> {
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let trees = ["crate::", "super::"].into_iter().flat_map(|root| code.split(root).skip(1));
    trees
        .flat_map(first_names)
        .filter(|name| LAYERS.iter().any(|layer| layer.0 == *name))
        .map(String::from)
        .collect()
}

#[test]
fn every_form_of_import_is_seen() {
    let code = "use crate::{\n  nnue::{uci, Shape},\n  cpu,\n};\n// crate::play\nlet x = crate::search::f(a, book);\nuse super::super::engine;";
    assert_eq!(folders_used(code), ["nnue", "cpu", "search", "engine"]);
}

#[test]
fn imports_point_one_way() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for path in entries(&source) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        if ["bin", "fuzz", "lib", "main"].contains(&name) || sources(path.clone()).is_empty() {
            continue;
        }
        let (_, allowed) = LAYERS
            .iter()
            .find(|layer| layer.0 == name)
            .unwrap_or_else(|| panic!("{name} has no layer"));
        for file in sources(path.clone()) {
            for used in folders_used(&fs::read_to_string(&file).unwrap()) {
                assert!(
                    used == name || allowed.contains(&used.as_str()),
                    "{} may not use {used}",
                    file.display()
                );
            }
        }
    }
}

#[test]
fn only_os_asks_which_system_this_is() {
    for file in sources(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) {
        let code = fs::read_to_string(&file).unwrap();
        let product = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let asks = product.lines().filter(|line| line.contains("cfg")).any(|line| {
            ["unix", "windows", "target_os", "target_family"].iter().any(|word| line.contains(word))
        });
        let is_exempt = file.parent().unwrap().ancestors().any(|folder| folder.ends_with("src/os"))
            || file.ends_with("tests.rs")
            || file.parent().unwrap().ends_with("tests");
        assert!(!asks || is_exempt, "{} should leave that to os", file.display());
    }
}
