//! A procedure as a flowchart: the main line runs down, branches step out to the right, and loops return on the left.

use super::picture::even;
use super::{Link, Picture, Point, Role, Shape, Style};
use crate::output::procedure::{Arm, Procedure, Step, weight};
use crate::text::capitalised;

const BOX_WIDTH: i32 = 250;
const DIAMOND_WIDTH: i32 = 290;
const COLUMN: i32 = 325;
/// Between a shape and the next one down.
const DROP: i32 = 26;
/// Between a shape and a line that passes it.
const CLEARANCE: i32 = 18;

pub(crate) fn flowchart(procedure: &Procedure) -> Picture {
    let mut chart = FlowchartLayout::default();
    let mut flow = OpenLines::default();
    chart.put(terminator("Start"), &mut flow);
    chart.steps(&procedure.steps, &mut flow);
    if !flow.down.is_empty() || !flow.aside.is_empty() {
        chart.put(terminator("End"), &mut flow);
    }
    chart.picture
}

/// The lines that are waiting for the next shape of one column.
#[derive(Default)]
struct OpenLines {
    x: i32,
    /// How far down the column is filled.
    y: i32,
    /// Lines that are in the column.
    down: Vec<Link>,
    /// Lines that have left a branch to the right, and have yet to come round.
    aside: Vec<Link>,
    /// The first shape of a branch is entered from the left, at this height.
    beside: Option<i32>,
}

#[derive(Default)]
struct FlowchartLayout {
    picture: Picture,
    /// For each shape, how far right it and the lines drawn just after it go.
    reach: Vec<i32>,
    /// How far down anything goes.
    bottom: i32,
    loops: i32,
}

impl FlowchartLayout {
    fn steps(&mut self, steps: &[Step], flow: &mut OpenLines) {
        for step in steps {
            match step {
                Step::If(arms, otherwise) => self.choice(arms, otherwise, flow),
                Step::Repeat(body, until) => self.repeat(body, until, flow),
                Step::While(condition, body) => self.while_loop(condition, body, flow),
                _ => {
                    self.put(shape(step), flow);
                    if matches!(step, Step::Stop { .. } | Step::Return(_)) {
                        flow.down.clear();
                    }
                }
            }
        }
    }

    /// Adds a shape to a column, and leaves one line hanging from it. Gives its number.
    fn put(&mut self, shape: Shape, flow: &mut OpenLines) -> usize {
        self.gather(flow);
        let beside = flow.beside.take();
        let y = beside.unwrap_or(flow.y + DROP + shape.size[1] / 2);
        let shape = shape.at([flow.x, y]);
        let number = self.picture.shapes.len();
        for mut link in flow.down.drain(..) {
            link.to = number;
            link.points.push(shape.side(usize::from(beside.is_none()), -1));
            self.picture.links.push(link);
        }
        flow.y = shape.side(1, 1)[1];
        self.bottom = self.bottom.max(flow.y);
        self.reach.push(flow.x + shape.size[0] / 2);
        self.picture.shapes.push(shape);
        flow.down.push(self.leave(number, 1, 1, None));
        number
    }

    /// Brings the lines of finished branches round everything and back into the column.
    fn gather(&mut self, flow: &mut OpenLines) {
        let Some(first) = flow.aside.iter().map(|link| link.from).min() else { return };
        let rail = self.reach[first..].iter().fold(flow.x, |rail, &reach| rail.max(reach)) + CLEARANCE;
        self.reach.last_mut().into_iter().for_each(|reach| *reach = rail);
        self.bottom += DROP;
        flow.y = self.bottom;
        for mut link in flow.aside.drain(..) {
            let [_, y] = link.points[link.points.len() - 1];
            link.points.extend([[rail, y], [rail, flow.y], [flow.x, flow.y]]);
            flow.down.push(link);
        }
    }

    fn leave(&self, from: usize, axis: usize, sign: i32, answer: Option<&str>) -> Link {
        let [x, y] = self.picture.shapes[from].side(axis, sign);
        let beside_tip = if axis == 1 { [x + 20, y + 8] } else { [x + sign * 14, y - 11] };
        let label = answer.map(|answer| Shape::snug(Role::Caption, Style::Small, answer, 100).at(beside_tip));
        Link { from, points: vec![[x, y]], one_way: true, labels: [label, None], ..Link::default() }
    }

    fn choice(&mut self, arms: &[Arm], otherwise: &[Step], flow: &mut OpenLines) {
        let mut finished = Vec::new();
        let mut main = otherwise;
        for (condition, steps) in arms {
            let (mut branch, mut answers) = (&steps[..], ["Yes", "No"]);
            if arms.len() == 1 && carries_on(steps, otherwise) {
                (main, branch, answers) = (steps, otherwise, ["No", "Yes"]);
            }
            self.gather(flow);
            let diamond = decision(condition);
            flow.y = flow.y.max(self.bottom - CLEARANCE / 2) + (lead_height(branch) - diamond.size[1]).max(0) / 2;
            let number = self.put(diamond, flow);
            flow.down = vec![self.leave(number, 1, 1, Some(answers[1]))];
            finished.extend(self.branch(branch, self.leave(number, 0, 1, Some(answers[0])), flow.x + COLUMN));
        }
        self.steps(main, flow);
        flow.aside.extend(finished);
    }

    /// Draws steps beside a decision, and gives the lines that leave them to the right.
    fn branch(&mut self, steps: &[Step], entry: Link, x: i32) -> Vec<Link> {
        if steps.is_empty() {
            return vec![entry];
        }
        let y = entry.points[0][1];
        let mut flow = OpenLines { x, y, down: vec![entry], aside: Vec::new(), beside: Some(y) };
        self.steps(steps, &mut flow);
        for mut link in flow.down {
            if self.picture.shapes[link.from].role == Role::Decision {
                self.bottom += DROP;
                link.points.push([x, self.bottom]);
            } else {
                link = self.leave(link.from, 0, 1, None);
            }
            flow.aside.push(link);
        }
        flow.aside
    }

    fn repeat(&mut self, body: &[Step], until: &str, flow: &mut OpenLines) {
        let (first, loops_before) = (self.picture.shapes.len(), self.loops);
        self.steps(body, flow);
        let number = self.put(decision(until), flow);
        self.loop_back(Link { to: first, ..self.leave(number, 0, -1, Some("No")) }, flow.x, loops_before);
        flow.down = vec![self.leave(number, 1, 1, Some("Yes"))];
    }

    fn while_loop(&mut self, condition: &str, body: &[Step], flow: &mut OpenLines) {
        let number = self.put(decision(condition), flow);
        flow.down = vec![self.leave(number, 1, 1, Some("Yes"))];
        self.steps(body, flow);
        let back = Link { to: number, ..self.leave(self.picture.shapes.len() - 1, 0, -1, None) };
        self.loop_back(back, flow.x, self.loops);
        flow.down.clear();
        flow.aside.push(self.leave(number, 0, 1, Some("No")));
    }

    /// Leads a line up the left of a column, outside the loops that have been drawn since `loops_before`.
    fn loop_back(&mut self, mut back: Link, x: i32, loops_before: i32) {
        self.loops += 1;
        let rail = x - DIAMOND_WIDTH / 2 - CLEARANCE * (1 + self.loops - loops_before);
        let (start, end): (Point, Point) = (back.points[0], self.picture.shapes[back.to].side(0, -1));
        back.points.extend([[rail, start[1]], [rail, end[1]], end]);
        self.picture.links.push(back);
    }
}

/// Whether the yes of a lone decision stays in the column. A loop must, since its way back lies on the left.
fn carries_on(yes: &[Step], no: &[Step]) -> bool {
    let loops = |steps: &[Step]| steps.iter().any(Step::has_loop);
    let is_simple = |steps: &[Step]| steps.iter().all(|step| !matches!(step, Step::If(..)));
    loops(yes) || !loops(no) && if no.is_empty() { !is_simple(yes) } else { weight(yes) >= weight(no) }
}

/// The tallest shape that may stand level with the decision that leads to these steps.
fn lead_height(steps: &[Step]) -> i32 {
    match steps.first() {
        None => 0,
        Some(Step::Repeat(body, _)) => lead_height(body),
        Some(Step::While(condition, _)) => decision(condition).size[1],
        Some(Step::If(arms, otherwise)) => (arms.iter().take(1))
            .map(|(condition, steps)| decision(condition).size[1].max(lead_height(steps)))
            .fold(lead_height(otherwise), i32::max),
        Some(step) => shape(step).size[1],
    }
}

fn shape(step: &Step) -> Shape {
    let (role, margin) = match step {
        Step::Stop { won: true } => return terminator("End: the game is won"),
        Step::Stop { won: false } => return Shape { role: Role::Loss, ..terminator("End: the game is lost") },
        Step::Return(answer) => return terminator(&answer.map_or("Return".into(), |it| format!("Return {it}"))),
        Step::Input(_) | Step::Output(_) => (Role::InputOutput, Shape::SLANT + 4),
        Step::Call(_) => (Role::Call, 18),
        _ => (Role::Process, 10),
    };
    let text = step.to_string();
    Shape::new(role, &text, &[(Style::Body, text.clone())], BOX_WIDTH, margin)
}

fn terminator(text: &str) -> Shape {
    let width = even(Style::Name.width(text) + 40).clamp(110, BOX_WIDTH);
    Shape::new(Role::Terminator, text, &[(Style::Name, text.to_owned())], width, 16)
}

/// A diamond just tall enough to hold the corners of every line of its question.
fn decision(condition: &str) -> Shape {
    // A name, such as that of a flag or a function, keeps its own letter case.
    let is_prose = ["the ", "that ", "this ", "an "].iter().any(|article| condition.starts_with(article));
    let question = if is_prose { capitalised(condition) } else { condition.to_owned() } + "?";
    let mut diamond = Shape::new(Role::Decision, &question, &[(Style::Body, question.clone())], DIAMOND_WIDTH, 56);
    let rows = diamond.lines.len() as i32;
    let height_for = |(row, (style, text)): (i32, &(Style, String))| {
        let spanned = ((2 * row + 1 - rows).abs() + 1) * style.line_height();
        spanned * DIAMOND_WIDTH / (DIAMOND_WIDTH - style.width(text) - 12)
    };
    diamond.size[1] = even((0..).zip(&diamond.lines).map(height_for).fold(56, i32::max));
    diamond
}
