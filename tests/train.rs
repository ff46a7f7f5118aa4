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
