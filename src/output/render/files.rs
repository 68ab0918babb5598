//! Which files a design has, and what they are called.

use super::{RenderError, Renderer};
use crate::text::guess;

/// The parts of one procedure that get a flowchart. Those after them are in the pseudocode only.
const CHARTED_PARTS: usize = 20;
const DOCUMENTS: [&str; 2] = ["map.png", "storyboard.docx"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(super) enum Chart {
    Map,
    /// Of the procedure with this number.
    Flow(usize),
    Puzzles,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum OutputFile {
    Dot(Chart),
    Svg(Chart),
    DrawIo,
    Pseudocode,
    Walkthrough,
    Markdown,
    Html,
    #[cfg(feature = "documents")]
    Png,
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
        }
    }

    pub(super) fn flowchart(&self, number: usize) -> Option<Chart> {
        (self.procedures[number].part <= CHARTED_PARTS).then_some(Chart::Flow(number))
    }

    fn outputs(&self) -> Vec<(String, OutputFile)> {
        let pair = |chart| {
            [(self.stem(chart) + ".dot", OutputFile::Dot(chart)), (self.stem(chart) + ".svg", OutputFile::Svg(chart))]
        };
        let flowcharts = (0..self.procedures.len()).filter_map(|number| self.flowchart(number));
        let mut outputs = Vec::from(pair(Chart::Map));
        #[cfg(feature = "documents")]
        outputs.push((DOCUMENTS[0].into(), OutputFile::Png));
        outputs.extend([("map.drawio".into(), OutputFile::DrawIo), ("pseudocode.md".into(), OutputFile::Pseudocode)]);
        outputs.extend(flowcharts.chain(self.has_puzzles().then_some(Chart::Puzzles)).flat_map(pair));
        outputs.extend(self.options.spoilers.then(|| ("walkthrough.md".into(), OutputFile::Walkthrough)));
        outputs.extend([("storyboard.md".into(), OutputFile::Markdown), ("storyboard.html".into(), OutputFile::Html)]);
        #[cfg(feature = "documents")]
        outputs.push((DOCUMENTS[1].into(), OutputFile::Word));
        outputs
    }

    fn no_such_file(&self, name: &str) -> RenderError {
        let files = self.files();
        if DOCUMENTS.contains(&name) {
            RenderError::NeedsDocuments(name.into())
        } else if !self.options.spoilers && ["walkthrough", "dependencies"].contains(&stem_of(name)) {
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
