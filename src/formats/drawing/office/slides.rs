//! A PowerPoint file, with a page for each slide.

use super::package::Package;
use super::shapes::Canvas;
use crate::formats::drawing::error::FileError;
use crate::formats::drawing::geometry::{Point, Transform};
use crate::formats::drawing::sketch::Page;
use crate::formats::drawing::xml::{self, Element};

pub(super) fn read(package: &Package<'_>, main: &str) -> Result<Vec<Page>, FileError> {
    let (text, links) = (package.required(main)?, package.links(main)?);
    let presentation = xml::parse(&text)?;
    let slides = presentation.root_element().all("sldIdLst").flat_map(Element::elements);
    // A slide has two attributes called `id`, and the link is the one with a namespace.
    let ids = slides.filter_map(|slide| slide.attributes().find(|it| it.name() == "id" && it.namespace().is_some()));
    let paths = ids.filter_map(|id| links.path(id.value()));
    paths.zip(1..).map(|(path, number)| slide(package, path, number)).collect()
}

fn slide(package: &Package<'_>, path: &str, number: usize) -> Result<Page, FileError> {
    package.allowance.count_shapes(1)?;
    let (text, links) = (package.required(path)?, package.links(path)?);
    let document = xml::parse(&text)?;
    let mut page = Page::numbered(number);
    if let Some(tree) = document.root_element().at(&["cSld", "spTree"]) {
        let mut canvas = Canvas { package, links: &links, page: &mut page, anchor: 0 };
        canvas.add_children(tree, Transform::shift(Point::default()))?;
    }
    Ok(page)
}
