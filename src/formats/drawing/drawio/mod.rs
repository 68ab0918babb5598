//! draw.io files, and the PNG and SVG pictures that carry one.

mod cells;
mod html;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;
use flate2::read::DeflateDecoder;
use percent_encoding::percent_decode;
use roxmltree::Node;

use super::allowance::Allowance;
use super::error::FileError;
use super::sketch::{Page, Sketch};
use super::xml::{self, Element};

/// `None` for XML of another kind, and for an SVG picture that carries no drawing.
pub(super) fn open(text: &str, allowance: &Allowance) -> Result<Option<Sketch>, FileError> {
    let document = xml::parse(text)?;
    let root = document.root_element();
    match root.value("content").filter(|_| root.name() == "svg") {
        Some(carried) => open_carried(carried, allowance),
        None => sketch(root, allowance),
    }
}

/// The copy of a drawing that is inside a picture. Each release of draw.io has encoded it in its own way.
pub(super) fn open_carried(carried: &str, allowance: &Allowance) -> Result<Option<Sketch>, FileError> {
    let text = match carried.trim_start().as_bytes() {
        [b'<', ..] => carried.to_owned(),
        encoded @ [b'%', ..] => percent_decode(encoded).decode_utf8_lossy().into_owned(),
        _ => decompress(carried, allowance)?,
    };
    sketch(xml::parse(&text)?.root_element(), allowance)
}

fn sketch(root: Node<'_, '_>, allowance: &Allowance) -> Result<Option<Sketch>, FileError> {
    let mut sketch = Sketch::default();
    match root.name() {
        "mxGraphModel" => add_page(&mut sketch, "", root, allowance)?,
        "mxfile" => root.all("diagram").try_for_each(|diagram| add_diagram(&mut sketch, diagram, allowance))?,
        _ => return Ok(None),
    }
    Ok(Some(sketch))
}

fn add_diagram(sketch: &mut Sketch, diagram: Node<'_, '_>, allowance: &Allowance) -> Result<(), FileError> {
    let name = diagram.value("name").unwrap_or_default();
    match diagram.text().filter(|text| !text.trim().is_empty()) {
        Some(packed) => add_page(sketch, name, xml::parse(&decompress(packed, allowance)?)?.root_element(), allowance),
        None => add_page(sketch, name, diagram.child("mxGraphModel").unwrap_or(diagram), allowance),
    }
}

fn add_page(sketch: &mut Sketch, name: &str, model: Node<'_, '_>, allowance: &Allowance) -> Result<(), FileError> {
    allowance.count_shapes(1)?;
    let mut page = Page { name: name.to_owned(), ..Page::numbered(sketch.pages.len() + 1) };
    if let Some(root) = model.child("root") {
        allowance.count_shapes(root.elements().count())?;
        cells::read(root, &mut page)?;
        let stamp = || root.elements().find_map(|cell| cell.value("roomwright")).map(str::to_owned);
        sketch.stamp = sketch.stamp.take().or_else(stamp);
    }
    sketch.pages.push(page);
    Ok(())
}

/// Undoes percent-encoding, raw deflate and base64, which were applied in that order.
fn decompress(packed: &str, allowance: &Allowance) -> Result<String, FileError> {
    let deflated = BASE64.decode(packed.split_whitespace().collect::<String>()).map_err(|_| FileError::Damaged)?;
    let encoded = allowance.unpack(DeflateDecoder::new(&deflated[..]))?;
    Ok(percent_decode(&encoded).decode_utf8_lossy().into_owned())
}
