//! The built-in templates, and those that a user puts in their place.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::Serialize;

use super::RenderError;
use crate::output::templates::{Shelf, Templates, built_in, markdown, xml};

const BUILT_IN: &[(&str, &str)] = built_in![
    "chart.dot.tera",
    "map.dot.tera",
    "map.drawio.tera",
    "picture.svg.tera",
    "procedure.pseudo.tera",
    "pseudocode.md.tera",
    "storyboard.docx.tera",
    "storyboard.html.tera",
    "storyboard.md.tera",
    "walkthrough.md.tera",
];

pub(crate) fn template_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|&(name, _)| name)
}

pub(super) struct Library {
    templates: Templates,
    overridden: Vec<String>,
}

impl Library {
    /// The built-in templates are compiled once, however many designs are drawn.
    pub fn shared(overrides: &[(String, String)]) -> Result<Arc<Self>, RenderError> {
        static AS_BUILT_IN: LazyLock<Result<Arc<Library>, RenderError>> =
            LazyLock::new(|| Library::new(&[]).map(Arc::new));
        if overrides.is_empty() { AS_BUILT_IN.clone() } else { Self::new(overrides).map(Arc::new) }
    }

    fn new(overrides: &[(String, String)]) -> Result<Self, RenderError> {
        let own = overrides.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        let all: BTreeMap<&str, &str> = BUILT_IN.iter().copied().chain(own).collect();
        let filters = [("paragraph", paragraph as _), ("html_in_xml", html_in_xml as _)];
        let templates = Templates::new(all, &filters).map_err(|error| failed("a template is broken", &error))?;
        Ok(Self { templates, overridden: overrides.iter().map(|(name, _)| name.clone()).collect() })
    }

    /// Only the built-in templates are sure to ask for what is on a shelf.
    pub fn shelf_for(&self, file: &str, shared: &str, entries: usize) -> Shelf {
        const MANY: usize = 2_000;
        if entries > MANY && !self.overridden.contains(&self.name(file, shared)) {
            Shelf::in_use()
        } else {
            Shelf::default()
        }
    }

    pub fn fill(&self, file: &str, shared: &str, values: &impl Serialize, lists: Shelf) -> Result<String, RenderError> {
        let name = self.name(file, shared);
        let text = self.templates.render_from(lists, &name, values);
        text.map_err(|error| failed(&format!("{name} cannot make {file}"), &error))
    }

    fn name(&self, file: &str, shared: &str) -> String {
        let own = format!("{file}.tera");
        if self.overridden.contains(&own) { own } else { format!("{shared}.tera") }
    }
}

fn failed(what: &str, error: &tera::Error) -> RenderError {
    let report = error.to_string();
    RenderError::Template(format!("{what}: {}", report.trim_start_matches("error: ").trim_end()))
}

/// For Markdown text at the start of a line, where `1.` or `-` would begin a list.
fn paragraph(text: &str) -> String {
    let mut escaped = markdown(text);
    let digits = escaped.bytes().take_while(u8::is_ascii_digit).count();
    if escaped[digits..].starts_with(if digits == 0 { &['-', '+', '='][..] } else { &['.', ')'] }) {
        escaped.insert(digits, '\\');
    }
    escaped
}

/// For draw.io, which keeps its labels as HTML inside an attribute.
fn html_in_xml(text: &str) -> String {
    xml(&xml(text))
}
