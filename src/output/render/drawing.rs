//! A picture with all that a reader needs around it: a title, a description and a legend.

use crate::output::layout::{self, Link, Picture, Role, Shape, Style};
use crate::output::procedure::Procedure;

pub(super) struct Drawing {
    pub title: String,
    /// For those who cannot see it.
    pub description: String,
    /// The line above the picture.
    pub heading: Option<String>,
    pub picture: Picture,
    pub legend: Vec<(Sample, String)>,
}

/// What a legend shows beside a meaning.
pub(super) enum Sample {
    Shape(Role),
    Text(Style, &'static str),
    /// A short line in the manner of this one.
    Line(Box<Link>),
}

impl Drawing {
    /// The legend in rows of at most `width` pixels.
    pub fn legend(&self, width: i32) -> Picture {
        const SAMPLE: i32 = 34;
        let mut legend = Picture::default();
        let (mut x, mut y) = (0, 0);
        for (sample, meaning) in &self.legend {
            let meaning = Shape::snug(Role::Caption, Style::Small, meaning, i32::MAX / 100);
            if x > 0 && x + SAMPLE + meaning.size[0] > width {
                (x, y) = (0, y + 28);
            }
            let centre = [x + SAMPLE / 2, y];
            match sample {
                &Sample::Shape(role) => {
                    let size = if role == Role::Lock { [24, 20] } else { [SAMPLE - 4, 18] };
                    legend.shapes.push(Shape::blank(role, centre, size));
                }
                Sample::Text(style, text) => {
                    legend.shapes.push(Shape::snug(Role::Caption, *style, text, SAMPLE).at(centre));
                }
                Sample::Line(line) => {
                    legend.links.push(Link { points: vec![[x, y], [x + SAMPLE, y]], ..*line.clone() });
                }
            }
            let meaning_width = meaning.size[0];
            legend.shapes.push(meaning.at([x + SAMPLE + 6 + meaning_width / 2, y]));
            x += SAMPLE + meaning_width + 26;
        }
        legend
    }
}

/// The meanings of those roles that the picture uses.
pub(super) fn role_samples(picture: &Picture, meanings: &[(Role, &str)]) -> Vec<(Sample, String)> {
    let used = meanings.iter().filter(|(role, _)| picture.shapes.iter().any(|shape| shape.role == *role));
    used.map(|&(role, meaning)| (Sample::Shape(role), meaning.to_owned())).collect()
}

pub(super) fn flowchart(game: &str, procedure: &Procedure) -> Drawing {
    Drawing {
        title: format!("{}: {game}", procedure.title),
        description: format!("A flowchart of {}. {}", procedure.title, procedure.purpose).trim_end().to_owned(),
        heading: Some(procedure.title.clone()),
        picture: layout::flowchart(procedure),
        legend: Vec::new(),
    }
}
