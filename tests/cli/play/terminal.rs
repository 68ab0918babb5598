//! Play over a real pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::{HOUSE, Table};
use crate::support::ROOMWRIGHT;

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_mins(1);

struct Terminal {
    _table: Table,
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    screen: Vec<u8>,
    /// How much of the screen earlier expectations have used up.
    matched: usize,
    first_modes: String,
}

impl Terminal {
    fn start(design: &str, environment: &[(&str, &str)]) -> Self {
        let table = Table::new(design);
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let first_modes = modes(&*pair.master);
        let mut command = CommandBuilder::new(ROOMWRIGHT);
        command.args(["play", "game.yaml", "--seed", "0"]);
        command.cwd(table.0.path());
        command.env_clear();
        for (name, value) in [("TERM", "xterm")].iter().chain(environment) {
            command.env(name, value);
        }
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                let _ = sender.send(chunk[..length].to_vec());
            }
        });
        let keys = pair.master.take_writer().unwrap();
        Self { _table: table, master: pair.master, child, keys, output, screen: Vec::new(), matched: 0, first_modes }
    }

    fn expect(&mut self, words: &str) -> &mut Self {
        loop {
            if let Some(at) = self.screen[self.matched..].windows(words.len()).position(|it| it == words.as_bytes()) {
                self.matched += at + words.len();
                return self;
            }
            let more = self.output.recv_timeout(PATIENCE);
            let more = more.unwrap_or_else(|_| panic!("no {words:?} in:\n{}", String::from_utf8_lossy(&self.screen)));
            self.screen.extend(more);
        }
    }

    /// Waits until the game has put the terminal in raw mode to read from it.
    fn await_raw_mode(&self) {
        let began = Instant::now();
        while modes(&*self.master) == self.first_modes {
            assert!(began.elapsed() < PATIENCE, "the game never asked for input");
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.await_raw_mode();
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits for the game to end by itself, and to leave the terminal as it was found. Gives all that it printed.
    fn ends_with(&mut self, codes: &[u32]) -> String {
        while let Ok(more) = self.output.recv_timeout(PATIENCE) {
            self.screen.extend(more);
        }
        let status = self.child.wait().unwrap();
        assert!(status.signal().is_none() && codes.contains(&status.exit_code()), "{status}");
        assert_eq!(modes(&*self.master), self.first_modes);
        String::from_utf8_lossy(&self.screen).into_owned()
    }
}

fn modes(master: &dyn MasterPty) -> String {
    format!("{:?}", master.get_termios().unwrap().local_flags)
}

#[test]
fn a_pitch_is_won_with_completion_editing_and_history() {
    let mut terminal = Terminal::start(HOUSE, &[]);
    terminal.expect("A draughty porch.").press("nx\x7f\r").expect("You see: Brass Key");
    terminal.press("get b\t").expect("get Brass Key").press("\r").expect("You pick up the Brass Key.");
    // Lines typed ahead of the prompt, and lines pasted at once.
    terminal.press("e\rget épée\r").expect("You pick up the Mayor");
    terminal.press("\x1b[200~w\rsouth\x1b[201~\r").expect("A draughty porch.");
    terminal.press("n\r").expect("Exits: north, south").press("\x1b[A\r").expect("You win!");
    assert!(terminal.ends_with(&[0]).contains("\x1b[32m"));
}

#[test]
fn a_quest_is_lost_from_the_menu_and_then_won_after_an_undo() {
    let design = "{kind: quest, start: A, rooms: {A: {actions: [{name: jump, do: lose}, {name: climb, do: win}]}}}";
    let mut terminal = Terminal::start(design, &[("NO_COLOR", "1")]);
    terminal.expect("2. climb").press("1\r").expect("You lose.").press("z\r").expect("2. climb");
    let screen = terminal.press("2\r").expect("You win!").ends_with(&[0]);
    let is_style = |code: &str| code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').starts_with('m');
    assert!(!screen.split("\x1b[").skip(1).any(is_style), "{screen:?}");
}

#[test]
fn a_cavern_is_won_by_single_keys_and_arrows() {
    let mut terminal = Terminal::start("kind: cavern", &[]);
    terminal.expect("  4 [.] ?  ?").press("a").expect("  4  . [.] ?");
    terminal.press("\x1b[C").expect("Location: (4, 3)").press("s").expect("Guess the number");
    terminal.press("12\r").expect("does not count").press("789\x7f60\r").expect("Treasure: 100");
    terminal.press("sas").expect("E escape").expect("You escape with 10 points.").ends_with(&[0]);
}

#[test]
fn ctrl_c_and_ctrl_d_leave_with_the_terminal_restored() {
    for design in [HOUSE, "kind: cavern"] {
        for key in ["\x03", "\x04"] {
            Terminal::start(design, &[]).press(key).ends_with(&[0]);
        }
    }
}

#[test]
fn a_signal_leaves_the_terminal_restored() {
    use rustix::process::{Pid, Signal, kill_process};
    for design in [HOUSE, "kind: cavern"] {
        let mut terminal = Terminal::start(design, &[]);
        terminal.await_raw_mode();
        kill_process(Pid::from_raw(terminal.child.process_id().unwrap() as i32).unwrap(), Signal::TERM).unwrap();
        // The read that the signal cuts short may take it for Ctrl-C.
        terminal.ends_with(&[0, 130]);
    }
}
