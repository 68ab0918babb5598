//! Coordinates for maps and flowcharts.

mod corridor;
mod grid;
mod spacing;

pub(crate) use corridor::{Corridor, corridors};
pub(crate) use grid::{Grid, grid};

/// `[x, y]`, with x running right and y down. Code that treats both axes alike indexes it.
pub(crate) type Point = [i32; 2];
