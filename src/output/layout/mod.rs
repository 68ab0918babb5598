//! Coordinates for maps and charts.

mod corridor;
mod detour;
mod flowchart;
mod grid;
mod gutters;
mod hierarchy;
mod labels;
mod layers;
mod lettering;
mod map;
mod picture;
mod spacing;

pub(crate) use corridor::{Corridor, corridors};
pub(crate) use flowchart::flowchart;
pub(crate) use grid::{Grid, grid};
pub(crate) use hierarchy::{Family, hierarchy};
pub(crate) use layers::layers;
pub(crate) use lettering::Style;
pub(crate) use map::map;
pub(crate) use picture::{Link, Picture, Role, Shape, Stroke, toward};

/// `[x, y]`, with x running right and y down. Code that treats both axes alike indexes it.
pub(crate) type Point = [i32; 2];
