//! The files to hand in.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::input::Failure;
use crate::game::model::Design;
use crate::output::render::{Options, Renderer};

pub(super) fn names(design: &Design) -> Result<Value, Failure> {
    Ok(Renderer::new(design, Options::default())?.files().into())
}

pub(super) fn render(design: &Design, names: &[String]) -> Result<Value, Failure> {
    let renderer = Renderer::new(design, Options::default())?;
    let file = |name: &String| Ok(json!({"name": name, "base64": BASE64_STANDARD.encode(renderer.file(name)?)}));
    let files = names.iter().map(file).collect::<Result<Vec<_>, Failure>>()?;
    Ok(json!({"files": files, "warnings": renderer.warnings()}))
}
