//! Makes Ctrl-C wait for work that must not be cut in half, such as replacing a file or ending a child program.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

/// What a shell reports for a process that Ctrl-C ended.
pub(crate) const EXIT_CODE: u8 = 130;

static REQUESTED: AtomicBool = AtomicBool::new(false);
static HOLDERS: AtomicUsize = AtomicUsize::new(0);

/// While one of these is alive, an interrupt waits.
pub(crate) struct Hold(());

/// `None` once Ctrl-C has been pressed, when no new work may start.
pub(crate) fn try_hold() -> Option<Hold> {
    static INSTALL: Once = Once::new();
    // If no handler can be installed, an interrupt just ends the process as usual.
    INSTALL.call_once(|| drop(ctrlc::set_handler(exit_when_released)));
    HOLDERS.fetch_add(1, SeqCst);
    Some(Hold(())).filter(|_| !is_requested())
}

/// After Ctrl-C this never returns, since the handler is about to end the process.
pub(crate) fn hold() -> Hold {
    try_hold().unwrap_or_else(|| {
        loop {
            std::thread::park();
        }
    })
}

/// Long work under a [`Hold`] asks this, and gives up early.
pub(crate) fn is_requested() -> bool {
    REQUESTED.load(SeqCst)
}

impl Drop for Hold {
    fn drop(&mut self) {
        HOLDERS.fetch_sub(1, SeqCst);
    }
}

fn exit_when_released() {
    REQUESTED.store(true, SeqCst);
    while HOLDERS.load(SeqCst) > 0 {
        std::thread::sleep(Duration::from_millis(2));
    }
    std::process::exit(EXIT_CODE.into());
}
