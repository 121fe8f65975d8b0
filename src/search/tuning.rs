use super::TableUse;
use crate::vector::InstructionSet;

/// Choices that change how fast a search runs, and never what it finds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    pub instructions: InstructionSet,
    pub table_use: TableUse,
    pub table_bytes: usize,
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning {
            instructions: InstructionSet::fastest(),
            table_use: TableUse::default(),
            table_bytes: 16 << 20,
        }
    }
}
