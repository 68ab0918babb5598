//! The parts of an Office file, and the links between them. A link that leaves the file is never followed.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::Cursor;

use rustc_hash::FxHashMap;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::formats::drawing::allowance::Allowance;
use crate::formats::drawing::digest;
use crate::formats::drawing::error::FileError;
use crate::formats::drawing::xml::{self, Element};
use crate::limits;

/// Pictures are hashed only to know the course's blank map, which is small.
const HASHED_PICTURE_BYTES: u64 = 128 << 10;

pub(super) struct Package<'a> {
    zip: RefCell<ZipArchive<Cursor<&'a [u8]>>>,
    digests: RefCell<FxHashMap<String, Option<String>>>,
    pub allowance: &'a Allowance,
}

/// The type and the path of each part that one part links to, by the link's id.
#[derive(Default)]
pub(super) struct Links(BTreeMap<String, (String, String)>);

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8], allowance: &'a Allowance) -> Result<Self, FileError> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| FileError::Damaged)?;
        Ok(Self { zip: zip.into(), digests: RefCell::default(), allowance })
    }

    pub fn text(&self, path: &str) -> Result<Option<String>, FileError> {
        let mut zip = self.zip.borrow_mut();
        let bytes = match zip.by_name(path) {
            Ok(part) if part.size() > limits::DRAWING_UNPACKED_BYTES as u64 => return Err(FileError::UnpacksTooLarge),
            Ok(part) => self.allowance.unpack(part)?,
            Err(ZipError::FileNotFound) => return Ok(None),
            Err(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => return Err(FileError::Encrypted),
            Err(_) => return Err(FileError::Damaged),
        };
        // The decoder heeds a byte order mark, as a part in UTF-16 has.
        Ok(Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
    }

    pub fn required(&self, path: &str) -> Result<String, FileError> {
        self.text(path)?.ok_or(FileError::Damaged)
    }

    pub fn picture_digest(&self, path: &str) -> Option<String> {
        let hash = || {
            let mut zip = self.zip.borrow_mut();
            let part = zip.by_name(path).ok().filter(|part| part.size() <= HASHED_PICTURE_BYTES)?;
            Some(digest::sha256([self.allowance.unpack(part).ok()?]))
        };
        self.digests.borrow_mut().entry(path.to_owned()).or_insert_with(hash).clone()
    }

    /// The empty path stands for the package itself.
    pub fn links(&self, path: &str) -> Result<Links, FileError> {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let Some(text) = self.text(&resolve(folder, &format!("_rels/{name}.rels")))? else {
            return Ok(Links::default());
        };
        let document = xml::parse(&text)?;
        let inside = document.root_element().elements().filter(|link| link.value("TargetMode") != Some("External"));
        let links = inside.filter_map(|link| {
            let kind = link.value("Type")?.rsplit('/').next()?.to_owned();
            Some((link.value("Id")?.to_owned(), (kind, resolve(folder, link.value("Target")?))))
        });
        Ok(Links(links.collect()))
    }
}

impl Links {
    pub fn path(&self, id: &str) -> Option<&str> {
        self.0.get(id).map(|(_, path)| path.as_str())
    }

    pub fn of_type(&self, wanted: &str) -> impl Iterator<Item = &str> {
        self.0.values().filter(move |(kind, _)| kind == wanted).map(|(_, path)| path.as_str())
    }
}

fn resolve(folder: &str, target: &str) -> String {
    let mut path = Vec::new();
    for step in (if target.starts_with('/') { "" } else { folder }).split('/').chain(target.split('/')) {
        match step {
            "" | "." => {}
            ".." => _ = path.pop(),
            _ => path.push(step),
        }
    }
    path.join("/")
}
