//! The storyboard as a Word file: a zip of its template's XML, a few fixed parts, and the pictures as PNG.

use std::io::{Cursor, Write};

use serde::Serialize;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use super::{RenderError, Renderer};
use crate::formats::drawing::stamp;
use crate::limits;
use crate::output::templates::built_in;

const FIXED_PARTS: &[(&str, &str)] = built_in![
    "docx/content-types.xml",
    "docx/relationships.xml",
    "docx/styles.xml",
    "docx/settings.xml",
    "docx/footer.xml"
];
const PATHS: [&str; 5] =
    ["[Content_Types].xml", "_rels/.rels", "word/styles.xml", "word/settings.xml", "word/footer.xml"];
const MEDIA: &str = "word/media/";
const STAMP_PATH: &str = "customXml/item1.xml";
const RELATIONSHIP: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

const EMU_PER_INCH: f32 = 914_400.0;
/// The most that a picture may take up, in inches: on an upright page, and on one turned on its side.
const UPRIGHT: [f32; 2] = [6.5, 8.2];
const SIDEWAYS: [f32; 2] = [9.0, 5.8];
/// A picture is never set larger than this many of its units to the inch.
const UNITS_PER_INCH: f32 = 128.0;

#[derive(Serialize)]
struct Image {
    number: usize,
    /// In English Metric Units.
    width: u32,
    height: u32,
    /// It is so wide that it gets a landscape page.
    sideways: bool,
    /// It needs most of a page, so its heading starts a new one.
    tall: bool,
}

impl Image {
    fn new(number: usize, size: [f32; 2]) -> Self {
        let inches_per_unit = |page: [f32; 2]| (page[0] / size[0]).min(page[1] / size[1]).min(1.0 / UNITS_PER_INCH);
        let (upright, turned) = (inches_per_unit(UPRIGHT), inches_per_unit(SIDEWAYS));
        let sideways = upright * UNITS_PER_INCH < 0.68 && turned > 1.2 * upright;
        let [width, height] = size.map(|units| (units * if sideways { turned } else { upright } * EMU_PER_INCH) as u32);
        Self { number, width, height, sideways, tall: height as f32 > 0.7 * UPRIGHT[1] * EMU_PER_INCH && !sideways }
    }
}

impl Renderer<'_> {
    pub(super) fn docx(&self) -> Result<Vec<u8>, RenderError> {
        let mut images = Vec::new();
        let document = self.document(|chart| {
            let photo = self.png(chart)?;
            images.push(photo.bytes);
            Ok(Image::new(images.len(), photo.size))
        })?;
        let body = self.fill("storyboard.docx", "storyboard.docx", &document)?;
        let packed = |images, stamp| pack(&body, images, stamp).expect("a zip can be written to memory");
        // The design would give the game away.
        let stamp = self.options.spoilers.then(|| stamp::word_part(&packed(&[], None), self.design)).flatten();
        Ok(packed(&images, stamp.as_deref()))
    }
}

fn pack(body: &str, images: &[Vec<u8>], stamp: Option<&str>) -> zip::result::ZipResult<Vec<u8>> {
    let link = |id: &str, kind: &str, target: &str| {
        format!(r#"<Relationship Id="{id}" Type="{RELATIONSHIP}/{kind}" Target="{target}"/>"#)
    };
    let parts = ["styles", "settings", "footer"].map(|part| link(part, part, &format!("{part}.xml")));
    let pictures = (1..=images.len()).map(|n| link(&format!("image{n}"), "image", &format!("media/image{n}.png")));
    let stamp_link = stamp.map(|_| link("design", "customXml", &format!("../{STAMP_PATH}")));
    let links = format!(
        r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>"#,
        parts.into_iter().chain(pictures).chain(stamp_link).collect::<String>()
    );
    let fixed = PATHS.into_iter().zip(FIXED_PARTS.iter().map(|&(_, text)| text));
    let made = [("word/document.xml", body), ("word/_rels/document.xml.rels", &links)];
    let texts = fixed.chain(made).chain(stamp.map(|stamp| (STAMP_PATH, stamp)));
    let texts = texts.map(|(path, text)| (path.to_owned(), text.as_bytes()));
    zipped(texts.chain((1..).zip(images).map(|(number, image)| (format!("{MEDIA}image{number}.png"), &image[..]))))
}

/// Whether packing the file's parts again gives the very same bytes, which it does not once Word has saved it.
pub(super) fn is_as_packed(file: &[u8]) -> bool {
    let repacked = || {
        let (mut zip, mut room) = (ZipArchive::new(Cursor::new(file)).ok()?, limits::DRAWING_UNPACKED_BYTES);
        let count = zip.len();
        let unpack = |index| {
            let mut part = zip.by_index(index).ok()?;
            let bytes = limits::read_at_most(&mut part, room).ok()?;
            room = room.checked_sub(bytes.len())?;
            Some((part.name().to_owned(), bytes))
        };
        let parts: Vec<_> = (0..count).map(unpack).collect::<Option<_>>()?;
        parts.iter().map(|(path, _)| path).take(PATHS.len()).eq(PATHS).then_some(())?;
        zipped(parts.iter().map(|(path, bytes)| (path.clone(), &bytes[..]))).ok()
    };
    repacked().is_some_and(|again| again == file)
}

fn zipped<'p>(parts: impl Iterator<Item = (String, &'p [u8])>) -> zip::result::ZipResult<Vec<u8>> {
    // A fixed date and system, so that the same design gives the same bytes.
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default()).system(System::Dos);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in parts {
        let is_packed = path.starts_with(MEDIA);
        zip.start_file(path, if is_packed { options.compression_method(CompressionMethod::Stored) } else { options })?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
