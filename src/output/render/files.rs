//! Which files a design has, and what they are called.

use super::{RenderError, Renderer};
use crate::text::guess;

/// The parts of one procedure that get a flowchart. Those after them are in the pseudocode only.
const CHARTED_PARTS: usize = 20;
/// The files that the course collects, each with the stem of its procedure.
const PSEUDO_FILES: [(&str, &str); 2] = [("move.pseudo", "move"), ("get_item.pseudo", "get-item")];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub(super) enum Chart {
    Map,
    /// Of the procedure with this number.
    Flow(usize),
    Puzzles,
    Classes,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum OutputFile {
    Dot(Chart),
    Svg(Chart),
    DrawIo,
    Pseudocode,
    /// The procedure with this stem, and those that it calls.
    Pseudo(&'static str),
    Walkthrough,
    Markdown,
    Html,
    #[cfg(feature = "documents")]
    Png(Chart),
    #[cfg(feature = "documents")]
    Word,
}

impl Renderer<'_> {
    /// The name of every file of this design.
    pub fn files(&self) -> Vec<String> {
        self.outputs().into_iter().map(|(name, _)| name).collect()
    }

    /// The files that these names stand for. Each is a file's name (`map.dot`) or its stem (`map`).
    pub fn select(&self, names: &[String]) -> Result<Vec<String>, RenderError> {
        let means =
            |name: &str, file: &str| [file, stem_of(file)].iter().any(|it| it.eq_ignore_ascii_case(name.trim()));
        let mut files = self.files();
        if let Some(name) = names.iter().find(|name| !files.iter().any(|file| means(name, file))) {
            return Err(self.no_such_file(name.trim()));
        }
        files.retain(|file| names.iter().any(|name| means(name, file)));
        Ok(files)
    }

    pub(super) fn output(&self, name: &str) -> Result<OutputFile, RenderError> {
        let found = self.outputs().into_iter().find(|(file, _)| file == name);
        found.map(|(_, output)| output).ok_or_else(|| self.no_such_file(name))
    }

    pub(super) fn stem(&self, chart: Chart) -> String {
        match chart {
            Chart::Map => "map".into(),
            Chart::Flow(number) => format!("flow-{}", self.procedures[number].stem),
            Chart::Puzzles => "dependencies".into(),
            Chart::Classes => "classes".into(),
        }
    }

    pub(super) fn flowchart(&self, number: usize) -> Option<Chart> {
        (self.procedures[number].part <= CHARTED_PARTS).then_some(Chart::Flow(number))
    }

    fn outputs(&self) -> Vec<(String, OutputFile)> {
        let pictures = |chart| {
            let mut forms = Vec::from_iter((chart != Chart::Classes).then_some((".dot", OutputFile::Dot(chart))));
            forms.push((".svg", OutputFile::Svg(chart)));
            #[cfg(feature = "documents")]
            forms.push((".png", OutputFile::Png(chart)));
            forms.into_iter().map(move |(ending, output)| (self.stem(chart) + ending, output))
        };
        let flowcharts = (0..self.procedures.len()).filter_map(|number| self.flowchart(number));
        let others = [self.has_puzzles().then_some(Chart::Puzzles), self.has_classes().then_some(Chart::Classes)];
        let mut outputs: Vec<_> = pictures(Chart::Map).collect();
        outputs.extend([("map.drawio".into(), OutputFile::DrawIo), ("pseudocode.md".into(), OutputFile::Pseudocode)]);
        outputs.extend(PSEUDO_FILES.map(|(name, stem)| (name.into(), OutputFile::Pseudo(stem))));
        outputs.extend(flowcharts.chain(others.into_iter().flatten()).flat_map(pictures));
        outputs.extend(self.options.spoilers.then(|| ("walkthrough.md".into(), OutputFile::Walkthrough)));
        outputs.extend([("storyboard.md".into(), OutputFile::Markdown), ("storyboard.html".into(), OutputFile::Html)]);
        #[cfg(feature = "documents")]
        outputs.push(("storyboard.docx".into(), OutputFile::Word));
        outputs
    }

    fn no_such_file(&self, name: &str) -> RenderError {
        let files = self.files();
        let is_picture = |stem: &str| files.iter().any(|file| file.strip_suffix(".svg") == Some(stem));
        if name == "storyboard.docx" || name.strip_suffix(".png").is_some_and(is_picture) {
            RenderError::NeedsDocuments(name.into())
        } else if !self.options.spoilers && ["walkthrough", "dependencies", "classes"].contains(&stem_of(name)) {
            RenderError::Spoiler(name.into())
        } else {
            let names = files.iter().flat_map(|file| [file.as_str(), stem_of(file)]);
            let meant = guess(name, names).map(|guess| guess.name.to_owned());
            RenderError::NoSuchFile { name: name.into(), meant, files }
        }
    }
}

fn stem_of(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}
