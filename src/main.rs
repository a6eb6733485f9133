//! The `sedaps` binary.

fn main() -> std::process::ExitCode {
    sedaps::cli::main(std::env::args_os().collect()).into()
}
