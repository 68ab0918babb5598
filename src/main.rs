//! The `roomwright` command.

fn main() -> std::process::ExitCode {
    roomwright::run()
}
