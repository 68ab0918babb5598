//! The `roomwright` command.

/// Reading a design makes many small strings, and the system's allocator spends a quarter of a check on them.
#[cfg(not(target_family = "wasm"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    roomwright::run()
}
