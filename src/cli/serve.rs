//! `serve`: the app, in the browser.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use super::console::{Problems, Quiet, print, tell};
use super::{Done, worded};
use crate::server::Server;
use crate::support::text::counted;
use crate::tasks::serve;
use crate::{Error, Input};

#[derive(clap::Args)]
#[command(mut_args = worded("margins", "The margins for rise and fall [default: 10,20, or 1000,3000 in points]"))]
#[command(mut_args = worded(
    "eval",
    "The evaluation: paper, fitted, network or a file [default: network, but paper if another flag \
     names the search]"
))]
pub(super) struct Serve {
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
    options: serve::Options,
}

impl Serve {
    pub fn run(&self) -> Done {
        let inputs: Vec<Input> = self.inputs.iter().map(Input::from).collect();
        let app = Arc::new(serve::run(
            &inputs,
            &self.options,
            &Quiet::OFF.monitor(Problems::Skipped),
        )?);
        let cannot_listen =
            |fault| Error::cannot(format_args!("cannot listen on this machine: {fault}"));
        let server = Server::bind(self.port).map_err(cannot_listen)?;
        if self.port != 0 && server.port != self.port {
            tell!(
                "note: port {} is not free, so {} is used",
                self.port,
                server.port
            );
        }
        let counts = app.counts();
        if counts.games > 0 {
            tell!(
                "Read {}: {}.",
                counted(counts.games, "game"),
                counts.troubles()
            );
        }
        let address = server.address();
        print(&format!("Serving at {address} until Ctrl-C\n"))?;
        let indexed = app.clone();
        thread::spawn(move || indexed.make_index());
        if !self.no_open {
            // A browser in the terminal would not return before it has its page.
            thread::spawn(move || {
                if webbrowser::open(&address).is_err() {
                    tell!("note: no browser could be started; open that address in one");
                }
            });
        }
        server.run(app).map_err(cannot_listen)
    }
}
