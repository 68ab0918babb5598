//! Any bytes, read as a drawing. A changed zip fails its checksum, so Office's XML is packed after it is changed.

#![no_main]

mod checks;

use std::io::{Cursor, Write};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let has = |tag: &[u8]| bytes.windows(tag.len()).any(|window| window == tag);
    if has(b"<w:document") {
        checks::hold_for("map.docx", &package("word/document.xml", &[("word/document.xml", bytes)]));
    } else if has(b"<p:sld") {
        let list = br#"<p xmlns:r="r"><sldIdLst><sldId r:id="a"/></sldIdLst></p>"#;
        let links = link("slide", "slide.xml");
        let parts = [("ppt/p.xml", &list[..]), ("ppt/_rels/p.xml.rels", links.as_bytes()), ("ppt/slide.xml", bytes)];
        checks::hold_for("map.pptx", &package("ppt/p.xml", &parts));
    } else {
        checks::hold_for("map.drawio", bytes);
    }
});

fn link(kind: &str, target: &str) -> String {
    format!(r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#)
}

fn package(main: &str, parts: &[(&str, &[u8])]) -> Vec<u8> {
    let options = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let (mut zip, links) = (zip::ZipWriter::new(Cursor::new(Vec::new())), link("officeDocument", main));
    for (path, bytes) in [("_rels/.rels", links.as_bytes())].iter().chain(parts) {
        zip.start_file(path, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
