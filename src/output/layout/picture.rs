//! Shapes, and the lines that join them, in pixels. Every drawing is one of these before it is SVG, DOT or draw.io.

use serde::Serialize;

use super::{Point, Style};

#[derive(Clone, Debug, Default)]
pub(crate) struct Picture {
    pub shapes: Vec<Shape>,
    pub links: Vec<Link>,
    /// They lie behind all else.
    pub areas: Vec<Area>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Area {
    /// The same number for areas of the same colour.
    pub tint: usize,
    /// The top left, and the bottom right.
    pub corners: [Point; 2],
}

/// What a shape stands for. The templates give each role its outline and colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    /// Text with no outline.
    Caption,
    Compass,
    Room,
    Start,
    Villain,
    Goal,
    Lock,
    Terminator,
    /// A template that does not ask `is_loss` or `is_class` draws the plainer shape.
    #[serde(rename = "terminator")]
    Loss,
    #[serde(rename = "process")]
    Class,
    /// The name of a rule that moves the player.
    #[serde(rename = "fact")]
    Action,
    InputOutput,
    Process,
    Call,
    Decision,
    Item,
    Fact,
    Door,
    Treasure,
    Dragon,
    Trap,
}

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub role: Role,
    /// The whole name of the thing, unwrapped.
    pub name: String,
    pub centre: Point,
    pub size: Point,
    pub texts: Vec<(Style, String)>,
    /// The texts wrapped to fit, and centred in the shape from top to bottom.
    pub lines: Vec<(Style, String)>,
}

impl Shape {
    /// How far a parallelogram's top is pushed to the right of its bottom.
    pub const SLANT: i32 = 16;
    /// The room at the left of a lock for its padlock.
    pub const PADLOCK: i32 = 14;
    /// No shape grows past this for the sake of one word.
    const WIDEST: i32 = 400;

    /// A shape `width` wide, and tall enough for the texts once they are wrapped to `width - 2 * margin`.
    pub fn new(role: Role, name: &str, texts: &[(Style, String)], width: i32, margin: i32) -> Self {
        let wrapped = |(style, text): &(Style, String)| {
            let style = *style;
            style.wrap(text, width - 2 * margin).into_iter().map(move |line| (style, line))
        };
        let lines = texts.iter().flat_map(wrapped).collect();
        let texts = texts.iter().filter(|(_, text)| !text.is_empty()).cloned().collect();
        let mut shape = Self { role, name: name.to_owned(), centre: [0, 0], size: [width, 0], texts, lines };
        shape.size[1] = even(shape.text_size()[1] + 16);
        shape
    }

    /// The width at which no word of the texts has to be broken, within reason.
    pub fn width_for(texts: &[(Style, String)], usual: i32, margin: i32) -> i32 {
        let needed = texts.iter().map(|(style, text)| style.widest_word(text) + 2 * margin);
        even(needed.map(|width| width.min(Self::WIDEST)).fold(usual, i32::max))
    }

    /// Makes the shape taller by one more text, and wider if a word needs it.
    pub fn add(&mut self, style: Style, text: String) {
        const MARGIN: i32 = 6;
        self.size[0] = Self::width_for(&[(style, text.clone())], self.size[0], MARGIN);
        self.lines.extend(style.wrap(&text, self.size[0] - 2 * MARGIN).into_iter().map(|line| (style, line)));
        self.texts.push((style, text));
        self.size[1] = even(self.text_size()[1] + 16);
    }

    /// A shape with no text.
    pub fn blank(role: Role, centre: Point, size: Point) -> Self {
        Self { role, name: String::new(), centre, size, texts: Vec::new(), lines: Vec::new() }
    }

    /// A shape that hugs its text, which is wrapped to `widest`.
    pub fn snug(role: Role, style: Style, text: &str, widest: i32) -> Self {
        let texts = [(style, text.to_owned())];
        let mut shape = Self::new(role, text, &texts, Self::width_for(&texts, widest, 0), 0);
        let [width, height] = shape.text_size();
        let padding = match role {
            Role::Lock => [Self::PADLOCK + 10, 6],
            Role::Action => [12, 6],
            _ => [0, 0],
        };
        shape.size = [even(width + padding[0]), even(height.max(style.line_height()) + padding[1])];
        shape
    }

    pub fn at(self, centre: Point) -> Self {
        Self { centre, ..self }
    }

    pub fn text_size(&self) -> Point {
        let widest = self.lines.iter().map(|(style, text)| style.width(text)).max().unwrap_or(0);
        [widest, self.lines.iter().map(|(style, _)| style.line_height()).sum()]
    }

    /// The middle of the side that faces `sign` (-1 or 1) along `axis`.
    pub fn side(&self, axis: usize, sign: i32) -> Point {
        let slant = if self.role == Role::InputOutput && axis == 0 { Self::SLANT } else { 0 };
        let mut point = self.centre;
        point[axis] += sign * (self.size[axis] - slant) / 2;
        point
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        (0..2).all(|axis| 2 * (self.centre[axis] - other.centre[axis]).abs() < self.size[axis] + other.size[axis])
    }

    /// Whether a straight stretch of line passes inside the shape's box, and not only along its edge.
    pub(super) fn is_cut_by(&self, [from, to]: [Point; 2]) -> bool {
        let [low, high] = [-1, 1].map(|sign| [0, 1].map(|axis| self.side(axis, sign)[axis]));
        let side_of_line = |[x, y]: Point| {
            (i64::from(to[0] - from[0]) * i64::from(y - from[1]) - i64::from(to[1] - from[1]) * i64::from(x - from[0]))
                .signum()
        };
        (0..2).all(|axis| low[axis] < from[axis].max(to[axis]) && from[axis].min(to[axis]) < high[axis]) && {
            let sides = [low, high, [low[0], high[1]], [high[0], low[1]]].map(side_of_line);
            sides.contains(&-1) && sides.contains(&1)
        }
    }

    fn corners(&self) -> [Point; 2] {
        [-1, 1].map(|sign| [0, 1].map(|axis| self.centre[axis] + sign * self.size[axis] / 2))
    }
}

/// Sizes are even, so that the edges of a centred shape fall on whole pixels.
pub(super) fn even(length: i32) -> i32 {
    length + length % 2
}

/// The point `distance` along the way from one point to another, but no further than halfway.
pub(crate) fn toward(from: Point, to: Point, distance: i32) -> Point {
    let step = [0, 1].map(|axis| i64::from(to[axis] - from[axis]));
    let length = (step[0] * step[0] + step[1] * step[1]).isqrt().max(1);
    [0, 1].map(|axis| from[axis] + (step[axis] * i64::from(distance).min(length / 2) / length) as i32)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Stroke {
    #[default]
    Solid,
    Dashed,
    Dotted,
}

#[derive(Clone, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a choice of its own about how the line looks")]
pub(crate) struct Link {
    /// The numbers of two shapes.
    pub from: usize,
    pub to: usize,
    pub points: Vec<Point>,
    /// It ends in an arrowhead.
    pub one_way: bool,
    /// The arrowhead is the hollow triangle that points at a base class.
    pub derives: bool,
    pub stroke: Stroke,
    pub on_route: bool,
    /// It may pass over other lines, and is edged with white to show that it does not join them.
    pub bridges: bool,
    /// The words beside the start of the line, and beside its end.
    pub labels: [Option<Shape>; 2],
    /// What it takes to go this way: a lock, or the action that leads along it.
    pub lock: Option<Shape>,
}

impl Picture {
    /// The top left and the bottom right corner of all that is drawn.
    pub fn bounds(&self) -> [Point; 2] {
        let on_links = self.links.iter().flat_map(|link| link.labels.iter().flatten().chain(&link.lock));
        let corners = self.shapes.iter().chain(on_links).flat_map(Shape::corners);
        let corners = corners.chain(self.areas.iter().flat_map(|area| area.corners));
        let points = corners.chain(self.links.iter().flat_map(|link| link.points.iter().copied()));
        let widen =
            |[low, high]: [Point; 2], [x, y]: Point| [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]];
        points.fold(None, |bounds, point| Some(widen(bounds.unwrap_or([point; 2]), point))).unwrap_or_default()
    }
}

#[cfg(test)]
impl Picture {
    /// Panics if shapes overlap, if text spills out of one, or if a line runs through one.
    pub fn assert_tidy(&self, case: &str) {
        for (number, shape) in self.shapes.iter().enumerate() {
            assert!((0..2).all(|axis| shape.text_size()[axis] <= shape.size[axis]), "{case}: {shape:?}");
            let locks = self.links.iter().filter_map(|link| link.lock.as_ref());
            for other in self.shapes[..number].iter().chain(locks) {
                assert!(!shape.overlaps(other), "{case}: {shape:?} overlaps {other:?}");
            }
            for &stretch in self.links.iter().flat_map(|link| link.points.array_windows()) {
                assert!(!shape.is_cut_by(stretch), "{case}: {stretch:?} runs through {shape:?}");
            }
        }
    }
}
