//! Tera with the filters that keep users' text as text. Nothing is escaped unless a template asks for it.

use serde::Serialize;
use tera::{Context, Kwargs, State, Tera};

/// Pairs each named file of `templates/` with its text, built into the binary.
macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/", $name)))),*]
    };
}
pub(crate) use built_in;

pub(crate) struct Templates(Tera);

impl Templates {
    /// Compiles `(name, text)` pairs. `filters` are added to `xml`, `dot` and `md`.
    pub fn new<'t>(
        templates: impl IntoIterator<Item = (&'t str, &'t str)>,
        filters: &[(&'static str, Escape)],
    ) -> Result<Self, tera::Error> {
        let mut tera = Tera::new();
        tera.autoescape_on(Vec::<&str>::new());
        for &(name, escape) in [("xml", xml as Escape), ("dot", dot), ("md", markdown)].iter().chain(filters) {
            tera.register_filter(name, move |text: &str, _: Kwargs, _: &State<'_>| escape(text));
        }
        tera.add_raw_templates(templates)?;
        Ok(Self(tera))
    }

    pub fn render(&self, name: &str, values: &impl Serialize) -> Result<String, tera::Error> {
        self.0.render(name, &Context::from_serialize(values)?)
    }
}

pub(crate) type Escape = fn(&str) -> String;

/// For the text and the attributes of XML, SVG and HTML.
pub(crate) fn xml(text: &str) -> String {
    let text = crate::text::printable(text);
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}

/// For the inside of a quoted Graphviz label.
pub(crate) fn dot(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', "\\n")
}

/// For Markdown running text and table cells.
pub(crate) fn markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if "\\`*_[]<>|&#~$".contains(c) {
            escaped.push('\\');
        }
        escaped.push(if c == '\n' { ' ' } else { c });
    }
    escaped
}
