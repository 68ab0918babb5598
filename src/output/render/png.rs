//! SVG to PNG, in the bundled font and, for the characters that it lacks, in the host's.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::sync::Mutex;

use resvg::tiny_skia::{Color, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};
use resvg::usvg::{self, Font, FontData, FontKey, FontResolver, FontdbResolver, fontdb};
use rustc_hash::FxHashMap;

use super::drawing::Drawing;
use super::files::Chart;
use super::view::MARGIN;
use super::{MoreFonts, RenderError, Renderer};
use crate::output::layout::{Picture, Role};
use crate::text::join_some;

const FONTS: [&[u8]; 2] = [include_bytes!("fonts/DejaVuSans.ttf"), include_bytes!("fonts/DejaVuSans-Bold.ttf")];
/// Pixels for each unit of the SVG, which is sharp in print.
const SCALE: f32 = 2.0;
const MOST_PIXELS: f32 = 24e6;
const LONGEST_SIDE: f32 = 16e3;
/// Below this, letters are specks.
const LEGIBLE_SCALE: f32 = 0.3;

#[derive(Clone)]
pub(super) struct Photo {
    pub bytes: Vec<u8>,
    /// In the units of the SVG.
    pub size: [f32; 2],
}

#[derive(Default)]
pub(super) struct Camera {
    /// The bundled fonts alone, and with the host's, which are slow to list.
    fonts: [OnceCell<Fonts>; 2],
    /// Each is a file of its own, and a picture in the Word file too.
    taken: RefCell<FxHashMap<Chart, Result<Photo, RenderError>>>,
}

impl Renderer<'_> {
    pub(super) fn png(&self, chart: Chart) -> Result<Photo, RenderError> {
        let take = || self.drawn(chart, |drawing| self.photograph(chart, drawing));
        self.camera.taken.borrow_mut().entry(chart).or_insert_with(take).clone()
    }

    fn photograph(&self, chart: Chart, drawing: &Drawing) -> Result<Photo, RenderError> {
        let stem = self.stem(chart);
        let failed = |cause: &dyn std::fmt::Display| {
            RenderError::Template(format!("{stem}.svg cannot be made into a PNG: {cause}"))
        };
        let develop = |pixels: Option<Pixmap>, size| {
            let bytes = pixels.ok_or_else(|| failed(&"it has no size"))?.encode_png();
            Ok(Photo { bytes: bytes.map_err(|error| failed(&error))?, size })
        };
        let [low, high] = drawing.picture.bounds();
        let size = [0, 1].map(|axis| (high[axis] - low[axis] + 2 * MARGIN) as f32);
        if scale_for(size) < LEGIBLE_SCALE {
            self.warn(format!(
                "{stem} is too large for its text to fit in PNG or Word, so they show only its shapes; see {stem}.svg"
            ));
            return develop(outline(&drawing.picture, size), size);
        }
        let svg = self.svg_of(chart, drawing)?;
        let parse = |more: MoreFonts| {
            let fonts = self.camera.fonts[usize::from(more.is_some())].get_or_init(|| Fonts::new(more));
            let resolvers = usvg::Resolvers { font: fonts, ..usvg::Resolvers::default() };
            let tree =
                usvg::Tree::from_str(&svg, &usvg::Options::default(), &resolvers).map_err(|error| failed(&error))?;
            Ok((tree, fonts.take_missing()))
        };
        let (mut tree, mut missing) = parse(None)?;
        if !missing.is_empty() {
            (tree, missing) = parse(self.options.more_fonts)?;
        }
        if !missing.is_empty() {
            let characters = join_some(missing.iter().map(|&c| format!("{c} (U+{:04X})", u32::from(c))));
            self.warn(format!(
                "no font here has some characters, such as {characters}. PNG and Word pictures show boxes for them, and the SVG has the text"
            ));
        }
        let size = [tree.size().width(), tree.size().height()];
        let (mut pixels, scale) = (blank(size), scale_for(size));
        if let Some(pixels) = &mut pixels {
            resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
        }
        develop(pixels, size)
    }
}

fn blank(size: [f32; 2]) -> Option<Pixmap> {
    let [width, height] = size.map(|length| (length * scale_for(size)).ceil() as u32);
    Pixmap::new(width, height)
}

fn scale_for([width, height]: [f32; 2]) -> f32 {
    SCALE.min((MOST_PIXELS / (width * height)).sqrt()).min(LONGEST_SIDE / width.max(height))
}

/// Lines and boxes with no lettering. They are painted directly, since an SVG of so many takes a gigabyte to parse.
fn outline(picture: &Picture, size: [f32; 2]) -> Option<Pixmap> {
    let (mut pixels, scale, [[left, top], _]) = (blank(size)?, scale_for(size), picture.bounds());
    let place = |[x, y]: [i32; 2]| ((x - left + MARGIN) as f32 * scale, (y - top + MARGIN) as f32 * scale);
    let paint = |[red, green, blue]: [u8; 3]| {
        let mut paint = Paint { anti_alias: false, ..Paint::default() };
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        paint
    };
    pixels.fill(Color::WHITE);
    let hairline = Stroke { width: 0.0, ..Stroke::default() };
    for link in &picture.links {
        let mut path = PathBuilder::new();
        for (x, y) in link.points.iter().copied().map(place) {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        if let Some(path) = path.finish() {
            pixels.stroke_path(&path, &paint([0x39, 0x42, 0x4e]), &hairline, Transform::identity(), None);
        }
    }
    for shape in &picture.shapes {
        let ((x, y), [width, height]) = (place(shape.centre), shape.size.map(|it| (it as f32 * scale).max(1.0)));
        let colour = match shape.role {
            Role::Start => [0x00, 0x69, 0x4a],
            Role::Villain => [0x6e, 0x1f, 0x14],
            Role::Goal => [0x0b, 0x53, 0x94],
            _ => [0xb4, 0xbc, 0xc6],
        };
        let rect = Rect::from_xywh(x - width / 2.0, y - height / 2.0, width, height)?;
        pixels.fill_rect(rect, &paint(colour), Transform::identity(), None);
    }
    Some(pixels)
}

/// Fonts that note each character for which none of them has a glyph.
struct Fonts {
    resolver: FontdbResolver,
    missing: Mutex<BTreeSet<char>>,
}

impl Fonts {
    fn new(more: MoreFonts) -> Self {
        let mut database = fontdb::Database::new();
        for font in FONTS {
            database.load_font_data(font.to_vec());
        }
        // The family that the resolver falls back on, whichever a template asks for.
        database.set_serif_family("DejaVu Sans");
        if let Some(list) = more {
            // The first face with a glyph is used, so the plain ones go first, in an order that is always the same.
            let mut faces: Vec<_> = list().faces().cloned().collect();
            faces.sort_by_cached_key(|face| {
                let name = face.post_script_name.clone();
                (face.style != fontdb::Style::Normal, face.weight.0.abs_diff(400), !name.contains("Sans"), name)
            });
            for face in faces.into_iter().filter(|face| !face.post_script_name.contains("LastResort")) {
                database.push_face_info(face);
            }
        }
        Self { resolver: FontdbResolver::new(move || database), missing: Mutex::default() }
    }

    fn take_missing(&self) -> BTreeSet<char> {
        self.missing.lock().map(|mut missing| std::mem::take(&mut *missing)).unwrap_or_default()
    }
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        self.resolver.select_font(font)
    }

    fn select_fallback(&self, c: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let fallback = self.resolver.select_fallback(c, font, used);
        if let (None, Ok(mut missing)) = (fallback, self.missing.lock()) {
            missing.insert(c);
        }
        fallback
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.resolver.load(key)
    }
}
