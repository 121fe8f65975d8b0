//! Both ends of the Gomocup protocol, as <https://plastovicka.github.io/protocl2en.htm> has it: our
//! engine as a brain, and a manager for other engines. A point is `x,y`, counted from 0.

mod allowance;
mod brain;
mod manager;
mod pipe;

pub(crate) use brain::{Brain, BrainOptions};
pub(crate) use manager::{Manager, OutsideEngine};
pub(crate) use pipe::next_line;
