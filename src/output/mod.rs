//! What is written for people: the results folder, figures and pages.

pub(crate) mod figures;
pub(crate) mod pages;
pub(crate) mod results;
