//! What must hold for any file at all.

use roomwright::{Answer, Design, Status};

const BUDGET: u64 = 20_000;

pub fn hold_for(name: &str, bytes: &[u8]) {
    let report = roomwright::validate(name, bytes, BUDGET);
    let shown = report.to_string();
    assert!(!shown.contains(|c: char| c.is_control() && c != '\n' && c != '\t'), "{shown:?}");
    assert!(report.findings().all(|finding| finding.line > 0 && finding.column > 0 && !finding.help.is_empty()));
    if report.winnable().is_none() {
        return;
    }
    let design = Design::load(name, bytes).expect("a design with a verdict loads");
    let solution = design.solve(0, BUDGET);
    if let (Answer::Yes, Some(mut game)) = (solution.winnable, design.play(0)) {
        for command in &solution.commands {
            game.send(command);
        }
        assert_eq!(game.status(), Status::Won, "{:?}", solution.commands);
    }
}
