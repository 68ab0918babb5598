use base64::Engine;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::*;
use crate::formats::drawing::png;
use crate::limits;

const EMPTY_PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\0IEND\xae\x42\x60\x82";

#[test]
fn a_picture_may_carry_its_drawing() {
    let file = drawio(&[("Map", &three_rooms())]);
    let doctype = r#"<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">"#;
    let svg = format!(r#"{doctype}<svg content="{}"/>"#, html_escape::encode_double_quoted_attribute(&file));
    let png = png::with_text(EMPTY_PNG, "mxfile", &utf8_percent_encode(&file, NON_ALPHANUMERIC).to_string());
    let files =
        [("a.drawio.svg", svg.as_bytes()), ("a.drawio.png", &png), ("a.xml", file.as_bytes()), ("-", file.as_bytes())];
    for (name, bytes) in files {
        assert_eq!(roles(&read(name, bytes)), ["Hall", "Cave"], "{name}");
    }
}

#[test]
fn a_map_that_cannot_be_read_is_a_doubt_that_says_why() {
    let art = case("library_text_art.drawio");
    let files: [(&str, &[u8], MapDoubt); 9] = [
        ("map.png", EMPTY_PNG, MapDoubt::Picture),
        ("map.jpg", b"\xff\xd8\xff", MapDoubt::Picture),
        ("map.svg", b"<svg/>", MapDoubt::Picture),
        ("map.docx", &case("circus_picture_only.docx"), MapDoubt::Picture),
        ("map.docx", &case("orchard_over_picture.docx"), MapDoubt::NoDoors),
        ("map.pdf", b"%PDF-1.7", MapDoubt::Pdf),
        ("map.drawio", &art, MapDoubt::TextArt),
        ("map.txt", &art, MapDoubt::TextArt),
        ("map.drawio", b"", MapDoubt::NoMap),
    ];
    for (name, bytes, expected) in files {
        assert_eq!(doubt(&read(name, bytes)), Some(expected), "{name}");
    }
}

#[test]
fn a_bad_file_is_named_for_what_is_wrong_with_it() {
    let mut encrypted = b"\xd0\xcf\x11\xe0".to_vec();
    encrypted.resize(1152, 0);
    encrypted.extend("EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes));
    let mut bomb = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    bomb.write_all(&vec![b' '; limits::DRAWING_UNPACKED_BYTES + 1]).unwrap();
    let bomb = base64::engine::general_purpose::STANDARD.encode(bomb.finish().unwrap());
    let of_cells = |cells: &str| drawio(&[("Map", cells)]).into_bytes();
    let files = [
        ("a.docx", case("submarine_table.docx")[..900].to_vec(), "a Word document, but it is damaged"),
        ("a.docx", encrypted, "encrypted with a password"),
        ("a.ppt", b"\xd0\xcf\x11\xe0".to_vec(), "a PowerPoint file, but it is in the old binary format"),
        (
            "a.drawio",
            of_cells(&format!("<mxCell {}/>", (0..501).map(|n| format!("a{n}=''")).collect::<Vec<_>>().join(" "))),
            "damaged",
        ),
        ("a.drawio", b"<mxfile><diagram>!!</diagram></mxfile>".to_vec(), "damaged"),
        ("a.drawio", br#"<!DOCTYPE mxfile [<!ENTITY a "b">]><mxfile>&a;</mxfile>"#.to_vec(), "declares XML entities"),
        ("a.drawio", format!("<mxfile><diagram>{bomb}</diagram></mxfile>").into_bytes(), "unpacks to more than 64 MiB"),
        ("a.docx", docx(&("<p>".repeat(50_000) + &"</p>".repeat(50_000))), "nested more than 100 deep"),
        ("a.drawio", of_cells(r#"<mxCell id="a" parent="a"/>"#), "nested more than 100 deep"),
        ("a.drawio", of_cells(&"<mxCell/>".repeat(limits::DRAWING_SHAPES)), "more than 50000 shapes"),
    ];
    for (name, bytes, words) in files {
        let reading = read(name, &bytes);
        assert!(matches!(messages(&reading)[..], [message] if message.contains(words)), "{words}: {reading:?}");
    }
}

#[test]
fn numbers_that_are_no_places_do_no_harm() {
    let odd = r#"<mxCell vertex="1" value="Void" style="rotation=1e308"><mxGeometry x="NaN" y="-1e308" width="inf"/></mxCell>"#;
    assert_eq!(roles(&read_cells(&(three_rooms() + odd))), ["Hall", "Cave"]);
}
