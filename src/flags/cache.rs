use std::path::PathBuf;

use crate::explorer::IndexCache;
use crate::layout::cache_folder;

#[derive(clap::Args)]
pub(crate) struct CacheFlags {
    /// The folder for the explorer's indexes [default: gobang-scn in the user's cache folder]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// Make the index anew, even if the folder has one for these inputs
    #[arg(long)]
    rebuild: bool,
}

impl CacheFlags {
    pub fn cache(&self) -> IndexCache {
        IndexCache {
            folder: self.cache.clone().unwrap_or_else(cache_folder),
            rebuilds: self.rebuild,
        }
    }
}
