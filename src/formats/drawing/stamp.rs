//! The design that a rendered map carries, so that it reads back exactly.
//!
//! A stamp is one word, `roomwright:VERSION:FINGERPRINT:DESIGN`. The design is YAML, deflated and in base64. The
//! fingerprint is that of what the file shows, so it tells whether the drawing has been edited since.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use rustc_hash::FxHashMap;

use super::allowance::Allowance;
use super::geometry::Point;
use super::open::{self, Content};
use super::sketch::Sketch;
use super::{digest, png, words};
use crate::formats::write;
use crate::game::model::{Design, Setting};
use crate::limits;

const PREFIX: &str = "roomwright:";
const NOTICE: &str = "Made with Roomwright. This is the design, for reading it back:";
const PNG_KEYWORD: &str = "roomwright";

/// The kinds of file that can carry a stamp. For Word, see [`word_part`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Carrier {
    DrawIo,
    Svg,
    Dot,
    #[cfg_attr(not(feature = "documents"), expect(dead_code, reason = "no PNG is written"))]
    Png,
}

pub(super) struct Stamp {
    pub version: String,
    pub yaml: String,
    pub change: Change,
}

/// What has been done to a file since it was stamped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    None,
    /// Shapes were moved, and nothing else.
    Layout,
    Content,
}

/// The file with its design inside. One from a template that leaves no place for it is returned as it is.
pub(crate) fn stamped(file: Vec<u8>, carrier: Carrier, design: &Design) -> Vec<u8> {
    let Some(stamp) = stamp_for(&file, design) else { return file };
    match carrier {
        // draw.io keeps the data of the root cell when it saves.
        Carrier::DrawIo => {
            let root = format!(r#"<object id="0" label="" roomwright="{stamp}"><mxCell/></object>"#);
            String::from_utf8_lossy(&file).replacen(r#"<mxCell id="0"/>"#, &root, 1).into_bytes()
        }
        Carrier::Svg => [file, format!("<!-- {NOTICE} {stamp} -->\n").into_bytes()].concat(),
        Carrier::Dot => [file, format!("/* {NOTICE} {stamp} */\n").into_bytes()].concat(),
        Carrier::Png => png::with_text(&file, PNG_KEYWORD, &stamp),
    }
}

/// The custom XML part that carries the design of this Word file. Word keeps such a part when it saves.
#[cfg(feature = "documents")]
pub(crate) fn word_part(file: &[u8], design: &Design) -> Option<String> {
    Some(format!(r#"<roomwright xmlns="urn:x-made-with">{NOTICE} {}</roomwright>"#, stamp_for(file, design)?))
}

fn stamp_for(file: &[u8], design: &Design) -> Option<String> {
    let yaml = match &design.setting {
        Setting::Rooms(world) => write::design(design, world),
        Setting::Cavern(cavern) => write::cavern(design, cavern),
    };
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(yaml.as_bytes()).ok()?;
    let (shown, packed) = (fingerprint(&open::open(file).ok()?, file), BASE64.encode(encoder.finish().ok()?));
    Some(format!("{PREFIX}{}:{shown}:{packed}", env!("CARGO_PKG_VERSION")))
}

impl Stamp {
    /// A damaged stamp counts as none.
    pub fn find(content: &Content, file: &[u8]) -> Option<Self> {
        let allowance = Allowance::default();
        let holder = match content {
            Content::Sketch(sketch) => sketch.stamp.clone()?,
            Content::Text(text) => text.rsplit_once(NOTICE)?.1.to_owned(),
            Content::Picture => png::text(file, PNG_KEYWORD, &allowance).ok()??,
            Content::Pdf => return None,
        };
        let mut fields = holder.split_once(PREFIX)?.1.split([':', ' ', '<']);
        let (version, shown, packed) = (fields.next()?, fields.next()?, BASE64.decode(fields.next()?).ok()?);
        let yaml = limits::read_at_most(DeflateDecoder::new(&packed[..]), limits::DESIGN_BYTES).ok()?;
        let yaml = String::from_utf8(yaml).ok().filter(|yaml| yaml.len() <= limits::DESIGN_BYTES)?;
        let version = version.chars().filter(|c| c.is_ascii_alphanumeric() || ".-+".contains(*c)).take(40).collect();
        let now = fingerprint(content, file);
        let change = match () {
            () if now == shown => Change::None,
            () if now.split('.').next() == shown.split('.').next() => Change::Layout,
            () => Change::Content,
        };
        Some(Self { version, yaml, change })
    }
}

pub(super) fn is_in(text: &str) -> bool {
    text.lines().any(is_stamp_line)
}

fn is_stamp_line(line: &str) -> bool {
    ["<!-- ", "/* "].iter().any(|comment| line.strip_prefix(comment).is_some_and(|rest| rest.starts_with(NOTICE)))
}

/// Of what a file says, and of where its shapes stand. Both survive saving it again, and other line endings.
fn fingerprint(content: &Content, file: &[u8]) -> String {
    let pixels = || png::chunks(file).filter(|(kind, _)| *kind == b"IDAT").map(|(_, pixels)| pixels);
    let (said, layout) = match content {
        Content::Sketch(sketch) => (digest::sha256(what_is_said(sketch)), digest::sha256(layout(sketch))),
        Content::Text(text) => (digest::sha256(text.lines().filter(|line| !is_stamp_line(line))), String::new()),
        Content::Picture | Content::Pdf => (digest::sha256(pixels()), String::new()),
    };
    format!("{said:.16}.{layout:.16}")
}

/// Pages are left out, because Word numbers them anew.
fn what_is_said(sketch: &Sketch) -> Vec<String> {
    let shapes = || sketch.pages.iter().flat_map(|page| &page.shapes);
    let by_place: FxHashMap<String, usize> = shapes().map(|shape| place(shape.bounds.centre())).zip(0..).collect();
    let arrows = sketch.pages.iter().flat_map(|page| &page.arrows).map(|arrow| {
        let ends = arrow.glued.map(|centre| by_place.get(&place(centre?))).map(|end| end.map(usize::to_string));
        let heads = arrow.heads.map(|has_head| if has_head { ">" } else { "-" });
        format!("{} {} {};", words::key(&arrow.label), heads.concat(), ends.map(Option::unwrap_or_default).join(" "))
    });
    let cells = sketch.pages.iter().flat_map(|page| &page.tables).flatten().flatten();
    shapes().map(|shape| &shape.text).chain(cells).map(|text| words::key(text) + ";").chain(arrows).collect()
}

fn layout(sketch: &Sketch) -> impl Iterator<Item = String> {
    let centres = sketch.pages.iter().flat_map(|page| &page.shapes).map(|shape| shape.bounds.centre());
    let arrows = sketch.pages.iter().flat_map(|page| &page.arrows);
    centres.chain(arrows.flat_map(|arrow| arrow.points.iter().copied())).map(place)
}

fn place(point: Point) -> String {
    format!("{:.0},{:.0};", point.x, point.y)
}
