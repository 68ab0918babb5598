//! Designs for unit tests.

pub mod brute;
pub mod puzzles;
pub mod random;
pub mod timed;

use std::path::{Path, PathBuf};

use proptest::test_runner::{Config as ProptestConfig, RngSeed};

use crate::formats::{self, Overrides, Reading};
use crate::game::model::{Design, World};

pub fn reading(yaml: &str) -> Reading {
    formats::read("test.yaml", yaml.as_bytes(), &Overrides::default())
}

pub fn design(yaml: &str) -> Design {
    let reading = reading(yaml);
    reading.design().unwrap_or_else(|| panic!("{:#?}\n{yaml}", reading.diagnostics)).clone()
}

pub fn world(yaml: &str) -> World {
    design(yaml).world().unwrap().clone()
}

/// Each design that loads in a folder of `tests/cases`.
pub fn cases(folder: &str) -> Vec<(PathBuf, Design)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(folder);
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let load = |path: PathBuf| {
        let reading = formats::read(&path.to_string_lossy(), &std::fs::read(&path).unwrap(), &Overrides::default());
        Some((path, reading.design()?.clone()))
    };
    let designs: Vec<_> = paths.into_iter().filter(|path| path.is_file()).filter_map(load).collect();
    assert!(!designs.is_empty());
    designs
}

/// For a property that is tried on the same seeds in every run. `PROPTEST_CASES` asks for more.
pub fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(cases);
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}
