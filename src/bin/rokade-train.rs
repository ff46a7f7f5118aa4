//! Makes training data and fits Rokade's network to it.

fn main() -> std::process::ExitCode {
    rokade::train::main()
}
