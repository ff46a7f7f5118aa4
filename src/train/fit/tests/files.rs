//! Whole runs: what they read, what they write, and how they go on.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::{parse, records};
use crate::cpu::Portable;
use crate::nnue::{Shape, Weights};
use crate::train::fit::batch::Batch;
use crate::train::fit::files::open;
use crate::train::fit::folder::{CHECKPOINT, NETWORK};
use crate::train::fit::sample::{Record, Targets, is_position};
use crate::train::fit::shards::Shards;
use crate::train::fit::{Options, Plan, checkpoint, coarsen, run};

/// A folder of data, in which runs make their own folders.
struct Bench(TempDir);

impl Bench {
    fn new() -> Self {
        let bench = Self(TempDir::new().unwrap());
        let mut training = records(0..80);
        fastrand::Rng::with_seed(1).shuffle(&mut training);
        let (first, second) = training.split_at(1500);
        bench.write("train-0.bin", first);
        bench.write("train-1.bin", second);
        bench.write("held-out-0.bin", &records(80..90));
        bench
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, records: &[Record]) {
        fs::write(self.path(name), records.as_flattened()).unwrap();
    }

    fn options(&self, output: &str, positions: &str) -> Options {
        let output = self.path(output);
        let places = [self.0.path().to_str().unwrap(), "-o", output.to_str().unwrap()];
        let rest =
            "--width 128 --king-buckets 0,0,1 --batch 256 --learning-rate 0.01 --threads 2 -q";
        parse(places.into_iter().chain(["--positions", positions]).chain(rest.split(' '))).unwrap()
    }

    fn shards(&self) -> Shards {
        Shards::open(vec![self.0.path().into()], "train", 1).unwrap()
    }
}

fn with(options: Options, change: impl FnOnce(Plan) -> Plan) -> Options {
    Options { plan: change(options.plan), ..options }
}

fn failure(options: &Options) -> String {
    run(options).unwrap_err().to_string()
}

#[test]
fn the_loss_falls_and_a_new_run_can_start_from_the_network() {
    let bench = Bench::new();
    run(&bench.options("first", "15k")).unwrap();
    let curve = checkpoint::load(&bench.path("first").join(CHECKPOINT)).unwrap().1.curve;
    let (first, last) = (curve[0], curve[curve.len() - 1]);
    assert!(
        last.training < first.training / 5.0 && last.held_out < first.held_out * 0.7,
        "{first:?} to {last:?}"
    );
    let picture = fs::read_to_string(bench.path("first/loss.svg")).unwrap();
    // Each of the two losses has a curve, and a stroke of its colour in the legend.
    assert!(picture.matches(r#"stroke-width="2""#).count() == 4 && !picture.contains("NaN"));

    let from = Some(bench.path("first").join(NETWORK));
    let second = bench.options("second", "1");
    run(&with(second, |plan| Plan { from, learning_rate: 0.0, relation_width: Some(128), ..plan }))
        .unwrap();
    assert_eq!(
        Weights::load(&bench.path("second").join(NETWORK)).unwrap().shape.relation_width,
        128
    );
    let again = checkpoint::load(&bench.path("second").join(CHECKPOINT)).unwrap().1.curve[0];
    assert!((again.held_out / last.held_out - 1.0).abs() < 1e-3, "{again:?} is not {last:?}");
}

#[test]
fn a_resumed_run_ends_as_an_unbroken_one_does() {
    assert_resuming_changes_nothing(None, 1);
    assert_resuming_changes_nothing(Some(128), 2);
}

fn assert_resuming_changes_nothing(relation_width: Option<usize>, version: u8) {
    let bench = Bench::new();
    let [whole, broken] = ["whole", "broken"]
        .map(|name| with(bench.options(name, "2k"), |plan| Plan { relation_width, ..plan }));
    open(Portable, &whole).unwrap().finish().unwrap();

    let mut run = open(Portable, &broken).unwrap();
    (0..5).for_each(|_| run.step().unwrap());
    run.save().unwrap();
    run.step().unwrap();
    drop(run);
    assert_eq!(fs::read(broken.plan.output.join(CHECKPOINT)).unwrap()[8], version);
    // As if it had died while writing the next checkpoint.
    fs::write(broken.plan.output.join("checkpoint.bin.part"), "Roka").unwrap();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    one_thread.install(|| open(Portable, &broken).unwrap().finish().unwrap());

    let [whole, broken] = [whole, broken]
        .map(|options| checkpoint::load(&options.plan.output.join(CHECKPOINT)).unwrap());
    assert_eq!(whole.1.positions, broken.1.positions);
    let [whole, broken] =
        [whole.0, broken.0].map(|model| [&*model.sparse, &model.relations, &model.dense].concat());
    assert!(bytemuck::cast_slice::<_, u8>(&whole) == bytemuck::cast_slice::<_, u8>(&broken));
}

#[test]
fn a_checkpoint_that_cannot_be_resumed_is_named_and_left_alone() {
    let bench = Bench::new();
    let options = bench.options("out", "1");
    run(&options).unwrap();
    let path = options.plan.output.join(CHECKPOINT);
    let good = fs::read(&path).unwrap();
    let changed = |place: usize| [&good[..place], &[good[place] ^ 2], &good[place + 1..]].concat();
    let wider = with(options.clone(), |plan| Plan { width: Some(256), ..plan });
    for (bytes, options, cause) in [
        (changed(0), &options, "not a Rokade checkpoint"),
        (changed(8), &options, "version 3"),
        (changed(good.len() / 2), &options, "damaged"),
        (good[..good.len() - 1].to_vec(), &options, "cut"),
        (Vec::new(), &options, "cut"),
        (good.clone(), &wider, "another shape"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let message = failure(options);
        assert!(message.contains(CHECKPOINT) && message.contains(cause), "{message}");
        assert!(fs::read(&path).unwrap() == bytes);
    }
    assert_eq!(Weights::load(&options.plan.output.join(NETWORK)).unwrap().shape.width, 128);
}

#[test]
fn a_run_that_cannot_start_says_why() {
    let bench = Bench::new();
    let options = || bench.options("out", "1");
    assert!(failure(&Options { data: vec![bench.path("absent")], ..options() }).contains("absent"));
    assert!(failure(&Options { data: vec![bench.path("out")], ..options() }).contains("no file"));
    assert!(
        failure(&with(options(), |plan| Plan { from: Some(bench.path("train-0.bin")), ..plan }))
            .contains("train-0.bin: it is not a")
    );
    assert!(
        failure(&Options { data: vec![bench.path("out")], ..options() }).contains("no usable data")
    );
    assert!(
        failure(&with(options(), |plan| Plan { relation_width: Some(64), ..plan }))
            .contains("does not fit")
    );
    let options = options();
    let _first = open(Portable, &options).unwrap();
    assert!(failure(&options).contains("another run"));
}

#[test]
fn bad_data_files_are_named_once_and_not_trained_on() {
    let bench = Bench::new();
    let good = bench.shards().records();
    fs::write(bench.path("train-cut.bin"), &records(0..1).as_flattened()[..100]).unwrap();
    bench.write("train-text.bin", &[*b"[Event \"a game in a PGN file\"] \n"; 9]);
    bench.write("train-zeros.bin", &[[0; 32]; 9]);
    bench.write("train-empty.bin", &[]);
    let mut shards = bench.shards();
    shards.look_for_files();
    let complaints = shards.take_complaints();
    assert_eq!((shards.records(), complaints.len()), (good, 4));
    for name in ["train-cut.bin", "train-text.bin", "train-zeros.bin", "train-empty.bin"] {
        assert!(complaints.iter().any(|line| line.contains(name)), "{complaints:?}");
    }

    bench.write("train-0.bin", &records(0..1));
    assert!((0..20).all(|number| !shards.draw(number, 256).is_empty()));
    assert!(shards.take_complaints()[0].contains("train-0.bin"));
}

#[test]
fn each_epoch_has_every_record_once_in_a_new_order_and_new_files_join() {
    let bench = Bench::new();
    let mut shards = bench.shards();
    bench.write("train-2.bin", &records(100..110));
    shards.look_for_files();
    let batches = shards.batches_in_epoch(256);
    let mut epoch = |epoch: u64| -> Vec<_> {
        (0..batches).flat_map(|batch| shards.draw(epoch * batches + batch, 256)).collect()
    };
    let mut epochs = [epoch(0), epoch(1), [records(0..80), records(100..110)].concat()];
    assert_eq!(epochs.iter().collect::<HashSet<_>>().len(), 3);
    epochs.iter_mut().for_each(|records| records.sort_unstable());
    assert!(epochs[0] == epochs[2] && epochs[1] == epochs[2]);
}

#[test]
fn a_record_with_any_byte_changed_is_refused_or_usable() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut changed = records(0..10).repeat(50);
    assert!(changed.iter().all(is_position));
    changed.iter_mut().for_each(|record| record[random.usize(..32)] = random.u8(..));
    let (accepted, refused): (Vec<_>, Vec<_>) = changed.into_iter().partition(is_position);
    assert!(accepted.len() > 1000 && refused.len() > 1000);
    let shape = Shape { width: 128, king_map: Shape::DEFAULT_KING_MAP, relation_width: 128 };
    let batch = Batch::new(&accepted, &shape, Targets { result_weight: 0.5 });
    assert!(
        batch
            .tiles
            .iter()
            .flat_map(|tile| tile.targets)
            .all(|target| (0.0..=1.0).contains(&target))
    );
}

#[test]
fn coarsening_rounds_only_rare_rows_and_replaces_no_file() {
    let bench = Bench::new();
    let shape = Shape { width: 128, king_map: [0; 32], relation_width: 128 };
    let (mut fine, mut random) = (Weights::zeroed(shape).unwrap(), fastrand::Rng::with_seed(1));
    fine.relation_rows.fill_with(|| random.i8(-40..=40));
    let (from, output) = (bench.path("fine.nnue"), bench.path("coarse.nnue"));
    fs::write(&from, fine.to_bytes().unwrap()).unwrap();
    let options = coarsen::Options { data: vec![bench.path("")], from, output, rare: 0.001 };
    coarsen::run(&options).unwrap();
    assert!(coarsen::run(&options).is_err());

    let coarse = Weights::load(&options.output).unwrap();
    let rows = || fine.relation_rows.chunks(128).zip(coarse.relation_rows.chunks(128));
    assert!(rows().filter(|(fine, coarse)| fine == coarse).count() > 1000);
    assert!(rows().all(|(fine, coarse)| fine == coarse || coarse.iter().all(|one| one % 2 == 0)));
    let bytes = |path| fs::metadata(path).unwrap().len();
    assert!(bytes(&options.output) < bytes(&options.from) * 3 / 4);
}
