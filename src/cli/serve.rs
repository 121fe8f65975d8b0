//! `serve`: the app, in the browser.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use super::console::{self, tell, telling_monitor};
use crate::app::App;
use crate::failure::{Done, Failure};
use crate::flags::{CacheFlags, ReadFlags, SearchFlags, Threads, worded};
use crate::job::{Collection, Origin};
use crate::server::Server;
use crate::text::counted;

#[derive(clap::Args)]
#[command(mut_args = worded("margins", "The margins for rise and fall [default: 1000,3000]"))]
pub(super) struct Args {
    /// Files, folders and archives of records, results folders, or moves such as h8 i9 j8 [default:
    /// an empty board]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The port on this machine; if it is taken, or 0, a free one is used
    #[arg(long, default_value_t = 7515, value_name = "N")]
    port: u16,
    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    cache: CacheFlags,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    read: ReadFlags,
}

pub(super) fn run(args: &Args) -> Done {
    args.threads.start_beside()?;
    let origins = match args.read.typed(&args.inputs)? {
        Some(typed) => vec![Origin::Records(typed.into())],
        None => args.read.origins(&args.inputs)?,
    };
    let origins: Vec<Origin> = origins.into_iter().map(Origin::with_positions).collect();
    let settings = args.search.settings_like(
        origins.iter().find_map(Origin::method),
        &telling_monitor(false),
    )?;
    let collection = Collection::read(&origins, &telling_monitor(true))?;
    let counts = collection.counts;
    let app = App::new(
        collection,
        settings,
        args.read.options()?,
        &args.read.choose.aliases()?,
    )
    .map_err(Failure::work)?;
    let app = Arc::new(app);

    let cannot_listen = |fault| Failure::Work(format!("cannot listen on this machine: {fault}"));
    let server = Server::bind(args.port).map_err(cannot_listen)?;
    if args.port != 0 && server.port != args.port {
        tell(&format!(
            "note: port {} is not free, so {} is used",
            args.port, server.port
        ));
    }
    if counts.games > 0 {
        tell(&format!(
            "Read {}: {}.",
            counted(counts.games, "game"),
            counts.troubles()
        ));
    }
    let address = server.address();
    console::print(&format!("Serving at {address} until Ctrl-C\n"))?;

    let indexed = app.clone();
    let cache = args.cache.cache();
    thread::spawn(move || indexed.make_index(&cache));
    if !args.no_open {
        // A browser in the terminal would not return before it has its page.
        thread::spawn(move || {
            if webbrowser::open(&address).is_err() {
                tell("note: no browser could be started; open that address in one");
            }
        });
    }
    server.run(app).map_err(cannot_listen)
}
