//! Reads the text of one cell: as a number, a date, a time on the events' clock, or a list of times.

pub mod dates;
pub mod numbers;
pub mod times;
pub mod timesets;
