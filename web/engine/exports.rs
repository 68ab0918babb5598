//! Roomwright's core as a WebAssembly module. A request and its answer are JSON in UTF-8, passed through one buffer:
//! the page calls `reserve`, writes the request there, calls `answer`, and reads the answer from `buffer`.
#![expect(unsafe_code, reason = "a module has no other way to name its imports and exports")]

use std::cell::RefCell;

use roomwright::EditorHost;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

// Each of these only reads the bytes that it is shown, or writes where `reserve` tells it to.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Leaves Python's answer in the buffer, and returns whether there is one.
    safe fn python(message: *const u8, length: usize) -> bool;
    safe fn seconds() -> f64;
    safe fn panicked(message: *const u8, length: usize);
}

/// Makes the buffer this long, and returns where it is.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *const u8 {
    BUFFER.set(vec![0; length]);
    buffer()
}

/// Where the buffer is.
#[unsafe(no_mangle)]
pub extern "C" fn buffer() -> *const u8 {
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

/// Replaces the request in the buffer by its answer, and returns the answer's length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        panicked(message.as_ptr(), message.len());
    }));
    let host = EditorHost { python: ask_python, seconds: || seconds() };
    BUFFER.set(super::answer_request(&BUFFER.take(), host).into_bytes());
    BUFFER.with_borrow(Vec::len)
}

fn ask_python(message: &str) -> Option<String> {
    python(message.as_ptr(), message.len()).then(|| String::from_utf8(BUFFER.take()).ok())?
}
