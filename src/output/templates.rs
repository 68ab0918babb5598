//! Tera with the filters that keep users' text as text. Nothing is escaped unless a template asks for it.

use serde::Serialize;
use tera::{Context, Kwargs, State, Tera, Value};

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
        tera.register_filter("whole", |value: Value, _: Kwargs, _: &State<'_>| value);
        tera.add_raw_templates(templates)?;
        Ok(Self(tera))
    }

    pub fn render(&self, name: &str, values: &impl Serialize) -> Result<String, tera::Error> {
        self.0.render(name, &Context::from_serialize(values)?)
    }

    /// For values that hold tickets from this shelf.
    pub fn render_from(&self, lists: Shelf, name: &str, values: &impl Serialize) -> Result<String, tera::Error> {
        let Some(entries) = lists.0.filter(|entries| !entries.is_empty()) else { return self.render(name, values) };
        let mut tera = self.0.clone();
        tera.register_filter("whole", move |ticket: usize, _: Kwargs, _: &State<'_>| entries[ticket]());
        Self(tera).render(name, values)
    }
}

/// Holds the entries of long lists until a template asks for each with the filter `whole`. As Tera's own values they
/// take ten times the memory. The default shelf holds nothing, and leaves each entry in its list.
#[derive(Default)]
pub(crate) struct Shelf(Option<Vec<Box<dyn Fn() -> Value + Send + Sync>>>);

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Shelved<T> {
    Whole(Box<T>),
    Ticket(usize),
}

impl Shelf {
    pub fn in_use() -> Self {
        Self(Some(Vec::new()))
    }

    pub fn put<T: Serialize + Send + Sync + 'static>(&mut self, entry: T) -> Shelved<T> {
        let Some(entries) = &mut self.0 else { return Shelved::Whole(Box::new(entry)) };
        entries.push(Box::new(move || Value::from_serializable(&entry)));
        Shelved::Ticket(entries.len() - 1)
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
