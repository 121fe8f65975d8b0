//! A folder's three tables, read into columns.

use super::plies::{self, PlyLine};
use super::{FileError, Results, games, problems};
use crate::cancel::{Cancel, Cancelled};
use crate::table::Columnar;

impl Results {
    /// The games and the plies, which can only be read together. They have today's columns,
    /// whichever release wrote the folder.
    pub(crate) fn games_and_plies<E: From<FileError> + From<Cancelled>>(
        &self,
        cancel: &Cancel,
    ) -> Result<[Columnar; 2], E> {
        let game_columns = games::columns(self.method());
        let ply_columns = plies::columns(self.method());
        let mut games = Columnar::new(&game_columns);
        let mut plies = Columnar::new(&ply_columns);
        for analyzed in self.games()? {
            cancel.check()?;
            let analyzed = analyzed?;
            games.push(&game_columns, &analyzed);
            for line in PlyLine::all_of(&analyzed) {
                plies.push(&ply_columns, &line);
            }
        }
        Ok([games, plies])
    }

    pub(crate) fn problems_by_column(&self) -> Result<Columnar, FileError> {
        self.check_in_place()?;
        Ok(Columnar::of_rows(&problems::columns(), &self.problems()?))
    }
}
