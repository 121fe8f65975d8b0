use std::path::PathBuf;

use super::read::ReadFlags;
use crate::failure::Done;
use crate::record::{Inputs, Selection};

#[derive(clap::Args)]
pub(crate) struct Without {
    /// Leave out the games that are also in this input, such as a test set; may be repeated
    #[arg(long, value_name = "INPUT")]
    without: Vec<PathBuf>,
}

impl Without {
    /// Each input whole, whatever games `read` chooses.
    pub fn open(&self, read: &ReadFlags) -> Done<Vec<Inputs>> {
        let whole = |path: &PathBuf| {
            let inputs = read.open(std::slice::from_ref(path))?;
            Ok(inputs.with_selection(Selection::default()))
        };
        self.without.iter().map(whole).collect()
    }
}
