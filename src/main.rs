//! The `rokade` program.

fn main() -> std::process::ExitCode {
    rokade::cli::run()
}
