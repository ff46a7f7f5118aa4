//! Whole runs, from the command line to the files.

use std::fs;
use std::path::Path;

use clap::Parser;

use super::{TEACHER, device, emulate};
use crate::nnue::Weights;
use crate::train::Command;
use crate::train::fit::checkpoint::{self, History};
use crate::train::fit::folder::{CHECKPOINT, NETWORK};
use crate::train::gpu::learner::HELD_OUT;
use crate::train::gpu::{Options, open};
use crate::train::teacher::blank;

const TINY: &str = "gpu --nodes 20 --batch 128 --threads 1 --learning-rate 0.01 -q";

/// The command in `line`, in which a word that starts with a slash is a place in `folder`.
fn command(folder: &Path, line: &str) -> Command {
    let word = |word: &str| word.strip_prefix('/').map_or(word.into(), |name| folder.join(name));
    Command::try_parse_from(format!("rokade-train {line}").split(' ').map(word)).unwrap()
}

fn options(folder: &Path, line: &str) -> Options {
    match command(folder, &format!("{TINY} --teacher none -o /out {line}")) {
        Command::Gpu(options) => options,
        _ => unreachable!("the command is gpu"),
    }
}

fn history(folder: &Path) -> History {
    checkpoint::load(&folder.join(CHECKPOINT)).unwrap().1
}

#[test]
fn a_run_learns_and_resumes_and_the_processor_finds_the_same_loss() {
    let temporary = tempfile::tempdir().unwrap();
    let (folder, out) = (temporary.path(), temporary.path().join("out"));
    let options = options(folder, "--width 128 --king-buckets 0,0,1 --positions 12800");
    let mut run = open(device(), &options, &TEACHER).unwrap();
    (0..20).for_each(|_| run.step().unwrap());
    run.save().unwrap();
    run.step().unwrap();
    drop(run);
    let (broken, held_out) = (history(&out), fs::read(out.join(HELD_OUT)).unwrap());
    assert_eq!(broken.positions, 20 * 128);

    open(device(), &options, &TEACHER).unwrap().finish().unwrap();
    let (model, History { positions, curve, .. }) =
        checkpoint::load(&out.join(CHECKPOINT)).unwrap();
    assert_eq!((model.steps, positions, curve[0].training), (100, 12800, broken.curve[0].training));
    assert!(fs::read(out.join(HELD_OUT)).unwrap() == held_out);
    let (first, last) = (curve[0], curve[curve.len() - 1]);
    assert!(last.held_out < first.held_out / 3.0, "{first:?} to {last:?}");

    let fit = "fit /out/held-out.bin --from /out/network.nnue -o /fit --positions 1 -q";
    command(folder, fit).run().unwrap();
    let again = history(&folder.join("fit")).curve[0];
    assert!((again.training / last.held_out - 1.0).abs() < 1e-3, "{again:?} is not {last:?}");
}

#[test]
fn the_command_goes_on_from_a_network_with_kernels_that_were_compiled_ahead() {
    emulate();
    let temporary = tempfile::tempdir().unwrap();
    let run = |line: &str| command(temporary.path(), line).run().map_err(|error| error.to_string());
    let path = |name| temporary.path().join(name);
    fs::write(path("19.nnue"), blank::stockfish19()).unwrap();
    fs::write(path("15.nnue"), blank::stockfish15()).unwrap();
    run("starter /start.nnue").unwrap();
    run("kernels /kernels.bin").unwrap();
    let width = Weights::load(&path("start.nnue")).unwrap().shape.width;
    let gpu = format!(
        "{TINY} --from /start.nnue --relation-width {width} --kernels /kernels.bin -o /out --positions 256"
    );
    run(&format!("{gpu} --teacher /19.nnue")).unwrap();
    let weights = Weights::load(&path("out").join(NETWORK)).unwrap();
    assert!(weights.relation_rows.iter().any(|&weight| weight != 0));

    let refusal = |more: &str| run(&format!("{gpu} {more}")).unwrap_err();
    let saved = fs::read(path("out").join(CHECKPOINT)).unwrap();
    assert!(refusal("--teacher /15.nnue").contains("15.nnue: a GPU labels only with"));
    assert!(refusal("--teacher /19.nnue --held-out /start.nnue").contains("start.nnue: "));
    assert!(refusal("--teacher /19.nnue --ring 1G").contains("reserving 30517 MiB"));
    let kernels = fs::read(path("kernels.bin")).unwrap();
    fs::write(path("kernels.bin"), &kernels[1..]).unwrap();
    assert!(refusal("--teacher /19.nnue").contains("kernels.bin: it is damaged"));
    assert!(fs::read(path("out").join(CHECKPOINT)).unwrap() == saved);
}
