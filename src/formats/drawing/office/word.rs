//! A Word file. Its shapes hang from paragraphs, so the height of all that comes before them has to be added up.

use roxmltree::Node;

use super::package::{Links, Package};
use super::shapes::{Canvas, EMU_PER_POINT, pair};
use super::spacing::{Spacing, Styles, TWIPS_PER_POINT, alignment};
use super::{text, vml};
use crate::formats::drawing::error::FileError;
use crate::formats::drawing::geometry::{Point, Rect};
use crate::formats::drawing::sketch::Page;
use crate::formats::drawing::xml::{self, Element};

pub(super) fn read(package: &Package<'_>, main: &str) -> Result<Vec<Page>, FileError> {
    let (text, links) = (package.required(main)?, package.links(main)?);
    let style_text = links.of_type("styles").next().map(|path| package.text(path)).transpose()?.flatten();
    let (document, style_sheet) = (xml::parse(&text)?, style_text.as_deref().map(xml::parse).transpose()?);
    let body = document.root_element().child("body").ok_or(FileError::Damaged)?;
    let (paper, margins) = page_setup(body);
    let mut flow = Flow {
        package,
        links: &links,
        styles: style_sheet.as_ref().map(|sheet| Styles::new(sheet.root_element())).unwrap_or_default(),
        paper,
        margins,
        column: margins,
        y: margins.min.y,
        previous: Spacing::default(),
        paragraphs: 0,
        knows_its_pages: text.contains("lastRenderedPageBreak"),
        page: Page::numbered(1),
        full_pages: Vec::new(),
    };
    flow.add_blocks(body, false)?;
    flow.full_pages.push(flow.page);
    Ok(flow.full_pages)
}

/// The paper, and the part of it that is within the margins.
fn page_setup(body: Node<'_, '_>) -> (Rect, Rect) {
    let points = |element, name, usual: f64| {
        body.at(&["sectPr", element]).and_then(|it| it.number(name)).map_or(usual, |twips| twips / TWIPS_PER_POINT)
    };
    let size = Point::new(points("pgSz", "w", 612.0), points("pgSz", "h", 792.0));
    let [left, top, right, bottom] = ["left", "top", "right", "bottom"].map(|side| points("pgMar", side, 72.0));
    (Rect::at(Point::default(), size), Rect::around([Point::new(left, top), size.minus(Point::new(right, bottom))]))
}

struct Flow<'a, 'file> {
    package: &'a Package<'file>,
    links: &'a Links,
    styles: Styles<'a>,
    paper: Rect,
    margins: Rect,
    /// The margins, or the cell of a table.
    column: Rect,
    /// How far down the page the text has come.
    y: f64,
    previous: Spacing<'a>,
    paragraphs: usize,
    knows_its_pages: bool,
    page: Page,
    full_pages: Vec<Page>,
}

/// The line of a paragraph that is being filled.
#[derive(Default)]
struct Line {
    width: f64,
    /// Of the tallest picture in it.
    height: f64,
}

impl<'a> Flow<'a, '_> {
    fn add_blocks(&mut self, parent: Node<'a, 'a>, is_in_table: bool) -> Result<(), FileError> {
        for block in parent.elements() {
            match block.name() {
                "p" => {
                    self.add_paragraph(block)?;
                    let text = Some(text::of(block)).filter(|text| !text.is_empty() && !is_in_table);
                    self.page.paragraphs.extend(text);
                }
                "tbl" => self.add_table(block)?,
                "sdt" | "sdtContent" | "customXml" | "ins" => self.add_blocks(block, is_in_table)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn add_table(&mut self, table: Node<'a, 'a>) -> Result<(), FileError> {
        self.page.add_table(text::table(table, self.package.allowance)?);
        let column = self.column;
        let points = |node: Node<'_, '_>, path: &[&str], name| Some(node.at(path)?.number(name)? / TWIPS_PER_POINT);
        for row in table.all("tr") {
            let (top, page, mut left) = (self.y, self.page.number, column.min.x);
            let mut bottom = top + points(row, &["trPr", "trHeight"], "val").unwrap_or_default();
            for cell in row.all("tc") {
                let width = points(cell, &["tcPr", "tcW"], "w").filter(|&it| it > 0.0).unwrap_or(column.size().x);
                self.column = Rect::at(Point::new(left, top), Point::new(width, 0.0));
                (self.y, self.previous) = (top, Spacing::default());
                self.add_blocks(cell, true)?;
                (bottom, left) = (bottom.max(self.y), left + width);
            }
            self.y = if page == self.page.number { bottom } else { self.y };
        }
        (self.column, self.previous) = (column, Spacing::default());
        Ok(())
    }

    fn add_paragraph(&mut self, paragraph: Node<'a, 'a>) -> Result<(), FileError> {
        let spacing = self.styles.spacing(paragraph);
        let [after, before] = spacing.gap_after(&self.previous);
        self.y += after;
        let mut contents = contents(paragraph);
        // Word notes a new page just before its first text, and the shapes that come earlier are on that page too.
        let first = contents.iter().position(|content| content.name() != "anchor");
        let noted_break =
            first.filter(|&at| contents[at].name() == "lastRenderedPageBreak").map(|at| contents.remove(at));
        if spacing.starts_page || noted_break.is_some() {
            self.turn_page()?;
        }
        self.paragraphs += 1;
        let (mut top, mut line) = (self.y, Line { width: spacing.indent, height: 0.0 });
        self.y += before;
        for content in contents {
            match content.name() {
                "anchor" => self.add_drawing(content, self.anchored_corner(content, top, &line))?,
                "inline" => self.add_inline(content, &mut line, &spacing)?,
                "pict" | "object" => self.add_legacy(content, top)?,
                "t" => {
                    let letters = content.text().unwrap_or_default().chars().count();
                    self.advance(&mut line, letters as f64 * spacing.letter_width, &spacing);
                }
                "tab" => self.advance(&mut line, 36.0, &spacing),
                "br" if content.value("type") != Some("page") => self.end_line(&mut line, &spacing),
                _ => {
                    self.turn_page()?;
                    (top, line) = (self.y, Line::default());
                }
            }
        }
        self.end_line(&mut line, &spacing);
        self.previous = spacing;
        let section = paragraph.at(&["pPr", "sectPr"]);
        if section.is_some_and(|it| it.child("type").and_then(|it| it.value("val")) != Some("continuous")) {
            self.turn_page()?;
        }
        Ok(())
    }

    fn advance(&mut self, line: &mut Line, width: f64, spacing: &Spacing<'_>) {
        let (full, room) = (line.width + width, self.column.size().x.max(1.0));
        if full > room {
            self.end_line(line, spacing);
            self.y += ((full / room).floor() - 1.0) * spacing.line;
        }
        line.width = full % room;
    }

    fn end_line(&mut self, line: &mut Line, spacing: &Spacing<'_>) {
        self.y += spacing.line.max(std::mem::take(line).height);
    }

    /// Word notes where it last broke a page even after a break that was asked for, so an empty page is not turned.
    fn turn_page(&mut self) -> Result<(), FileError> {
        let page = &self.page;
        if !(page.paragraphs.is_empty() && page.shapes.is_empty() && page.arrows.is_empty() && page.pictures.is_empty())
        {
            self.package.allowance.count_shapes(1)?;
            let next = Page::numbered(page.number + 1);
            self.full_pages.push(std::mem::replace(&mut self.page, next));
        }
        self.y = self.margins.min.y;
        Ok(())
    }

    fn add_inline(&mut self, drawing: Node<'_, '_>, line: &mut Line, spacing: &Spacing<'_>) -> Result<(), FileError> {
        let (size, room) = (extent(drawing), self.column.size().x);
        if line.width > spacing.indent && line.width + size.x > room + 1.0 {
            self.end_line(line, spacing);
        }
        let x = self.column.min.x + line.width + (room - line.width - size.x).max(0.0) * spacing.alignment;
        *line = Line { width: line.width + size.x, height: line.height.max(size.y) };
        self.add_drawing(drawing, Point::new(x, self.y))
    }

    fn add_drawing(&mut self, drawing: Node<'_, '_>, corner: Point) -> Result<(), FileError> {
        let frame = Rect::at(corner, extent(drawing));
        let mut canvas =
            Canvas { package: self.package, links: self.links, page: &mut self.page, anchor: self.paragraphs };
        let mut graphics = drawing.at(&["graphic", "graphicData"]).into_iter().flat_map(Element::elements);
        graphics.try_for_each(|graphic| canvas.add_anchored(graphic, frame))
    }

    fn add_legacy(&mut self, drawing: Node<'_, '_>, top: f64) -> Result<(), FileError> {
        let origins = vml::Origins { text: Point::new(self.column.min.x, top), margin: self.margins.min };
        let mut canvas =
            Canvas { package: self.package, links: self.links, page: &mut self.page, anchor: self.paragraphs };
        vml::add(&mut canvas, drawing, origins)
    }

    fn anchored_corner(&self, anchor: Node<'_, '_>, top: f64, line: &Line) -> Point {
        let size = extent(anchor);
        // Not every program notes where its pages end, so the text may have run on past the foot of the first.
        let height = self.margins.size().y.max(1.0);
        let overrun = Point::new(
            0.0,
            if self.knows_its_pages { 0.0 } else { ((top - self.margins.min.y) / height).floor() * height },
        );
        let on_this_page = |area: Rect| Rect::at(area.min.plus(overrun), area.size());
        let area = |position: Option<Node<'_, '_>>| match position.and_then(|it| it.value("relativeFrom")) {
            Some("page" | "leftMargin" | "topMargin") => on_this_page(self.paper),
            Some("margin") => on_this_page(self.margins),
            Some("rightMargin" | "bottomMargin") => on_this_page(Rect::around([self.margins.max, self.paper.max])),
            Some("character" | "line") => Rect::around([Point::new(self.column.min.x + line.width, self.y)]),
            _ => Rect::at(Point::new(self.column.min.x, top), Point::new(self.column.size().x, 0.0)),
        };
        let [across, down] = ["positionH", "positionV"].map(|name| position(anchor, name));
        let (columns, rows) = (area(across), area(down));
        Point::new(
            columns.min.x + offset(across, columns.size().x - size.x),
            rows.min.y + offset(down, rows.size().y - size.y),
        )
    }
}

/// What takes up room in a paragraph, or hangs from it, in order.
fn contents<'a>(parent: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
    let of_child = |child: Node<'a, 'a>| match child.name() {
        "anchor" | "inline" | "pict" | "object" | "t" | "tab" | "br" | "lastRenderedPageBreak" => vec![child],
        "pPr" | "rPr" | "Fallback" | "del" | "moveFrom" => Vec::new(),
        _ => contents(child),
    };
    parent.elements().flat_map(of_child).collect()
}

fn extent(drawing: Node<'_, '_>) -> Point {
    drawing.child("extent").map(|extent| pair(extent, ["cx", "cy"])).unwrap_or_default()
}

/// A position that is a percentage comes with a plain one for older programs.
fn position<'a>(anchor: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    anchor.child(name).or_else(|| anchor.all("AlternateContent").find_map(|it| it.at(&["Fallback", name])))
}

/// `spare` is how much larger than the drawing its area is.
fn offset(position: Option<Node<'_, '_>>, spare: f64) -> f64 {
    let text = |name| position?.child(name)?.text();
    let stated = text("posOffset").and_then(|emu| emu.trim().parse::<f64>().ok());
    stated.map_or_else(|| spare * alignment(text("align").unwrap_or_default()), |emu| emu / EMU_PER_POINT)
}
