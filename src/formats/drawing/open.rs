//! From the bytes of any file to a sketch, by what is in the file and not by its name.

use super::allowance::Allowance;
use super::error::FileError;
use super::sketch::{Page, Sketch};
use super::{drawio, office, png};
use crate::formats::{Format, Source};
use crate::limits;

pub(super) enum Content {
    Sketch(Sketch),
    /// Text that is no drawing, which may be Markdown or the XML of a picture.
    Text(String),
    Picture,
    Pdf,
}

pub(super) fn open(bytes: &[u8]) -> Result<Content, FileError> {
    let allowance = Allowance::default();
    let carried = |sketch: Option<Sketch>| sketch.map(Content::Sketch);
    match bytes {
        _ if bytes.len() > limits::DRAWING_BYTES => Err(FileError::TooLarge),
        _ if bytes.starts_with(office::MAGIC) => carried(office::open(bytes, &allowance)?).ok_or(FileError::Damaged),
        _ if bytes.starts_with(office::COMPOUND_MAGIC) => Err(office::compound_error(bytes)),
        _ if bytes.starts_with(b"%PDF-") => Ok(Content::Pdf),
        _ if bytes.starts_with(png::MAGIC) => {
            let model = || png::text(bytes, "mxGraphModel", &allowance).transpose();
            let text = png::text(bytes, "mxfile", &allowance).transpose().or_else(model).transpose()?;
            let sketch = text.map(|text| drawio::open_carried(&text, &allowance)).transpose()?;
            Ok(carried(sketch.flatten()).unwrap_or(Content::Picture))
        }
        _ if Format::is_picture(bytes) => Ok(Content::Picture),
        _ => {
            let unreadable =
                if Format::of_binary("", bytes).is_some() { FileError::NoText } else { FileError::Damaged };
            let text = Source::decode_text(bytes).ok_or(unreadable)?;
            let sketch = if is_drawio(&text) { drawio::open(&text, &allowance)? } else { None };
            Ok(carried(sketch).unwrap_or(Content::Text(text)))
        }
    }
}

/// Whether XML has a drawing of draw.io's, by itself or inside a picture.
pub(super) fn is_drawio(text: &str) -> bool {
    let starts = ["<mxfile", "<mxGraphModel", "<?xml", "<svg", "<!DOCTYPE svg", "<!DOCTYPE mxfile", "<!-- Do not edit"];
    starts.iter().any(|start| text.trim_start().starts_with(start))
        && ["mxfile", "mxGraphModel"].iter().any(|root| text.contains(root))
}

impl Content {
    /// Plain text becomes the paragraphs of one page.
    pub fn into_sketch(self) -> Result<Sketch, FileError> {
        match self {
            Self::Sketch(sketch) => Ok(sketch),
            Self::Text(text) => {
                let page = Page { paragraphs: text.lines().map(str::to_owned).collect(), ..Page::numbered(1) };
                Ok(Sketch { pages: vec![page], stamp: None })
            }
            Self::Picture | Self::Pdf => Err(FileError::NoText),
        }
    }
}
