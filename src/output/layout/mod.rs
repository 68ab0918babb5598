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
mod regions;
mod spacing;
mod stubs;

pub(crate) use corridor::{Corridor, bent_corridors, corridors};
pub(crate) use flowchart::flowchart;
pub(crate) use grid::{Grid, grid, grid_of};
pub(crate) use hierarchy::{Family, hierarchy};
pub(crate) use layers::layers;
pub(crate) use lettering::Style;
pub(crate) use map::{Marking, map, may_have_stubs};
pub(crate) use picture::{Area, Link, Picture, Role, Shape, Stroke, toward};
pub(crate) use regions::tint;

/// `[x, y]`, with x running right and y down. Code that treats both axes alike indexes it.
pub(crate) type Point = [i32; 2];
