//! The kernels and the calls to the driver, with `emulator.cpp` in the place of NVIDIA's libraries.

#![cfg(target_os = "linux")]

mod arithmetic;
mod runs;

use std::process::Command;

use fastrand::Rng;
use libloading::Library;
use once_cell::sync::Lazy;

use super::cuda::{Card, Device};
use super::kernels;
use super::labeller::Labeller;
use super::supply::{Ring, Sampler};
use crate::chess::Position;
use crate::chess::testing::random_game;
use crate::train::data::record::{is_quiet, record};
use crate::train::teacher::Teacher;

static TEACHER: Lazy<Teacher> = Lazy::new(Teacher::random);

/// Loads the emulator under the names of NVIDIA's libraries, so that a search for those finds it.
#[allow(unsafe_code)]
fn emulate() {
    static LIBRARIES: Lazy<[Library; 2]> = Lazy::new(|| {
        let sources = concat!(env!("CARGO_MANIFEST_DIR"), "/src/train/gpu/tests");
        let folder = tempfile::tempdir().unwrap();
        let compile = |arguments: &[&str]| {
            let status = Command::new("c++").args(arguments).current_dir(&folder).status();
            assert!(status.expect("these tests need a C++ compiler").success());
        };
        let intrinsics = format!("-DINTRINSICS=\"{sources}/intrinsics.h\"");
        compile(&["-std=c++17", "-fPIC", "-c", &intrinsics, &format!("{sources}/emulator.cpp")]);
        ["libcuda.so", "libnvrtc.so"].map(|name| {
            compile(&["-shared", "emulator.o", "-ldl", "-o", name, &format!("-Wl,-soname,{name}")]);
            // SAFETY: the emulator runs no code of its own when it is loaded.
            unsafe { Library::new(folder.path().join(name)) }.unwrap()
        })
    });
    Lazy::force(&LIBRARIES);
}

fn device() -> Device {
    emulate();
    kernels::load(&Card::open().unwrap(), None).unwrap()
}

fn ring_of(device: Device, positions: &[Position]) -> Ring {
    let mut ring = Ring::new(device, positions.len()).unwrap();
    ring.add(&Vec::from_iter(positions.iter().map(|position| record(position, 0, None)))).unwrap();
    ring
}

fn quiet_positions() -> Vec<Position> {
    (0..60).flat_map(random_game).map(|ply| ply.0).filter(is_quiet).collect()
}

fn sampler(device: Device, capacity: usize, most_tries: usize) -> Sampler {
    let labeller = Labeller::new(device, &TEACHER.plain().unwrap(), capacity).unwrap();
    Sampler { device, labeller, most_tries, random: Rng::with_seed(1) }
}
