//! Keeps a panic from leaving the library.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// What `work` gives, or else the message for its panic.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let cause = formatted.or(panic.downcast_ref::<&str>().copied());
        format!(
            "gobang-scn has met a bug of its own; please report it: {}",
            cause.unwrap_or("no cause was given")
        )
    })
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;

    #[test]
    fn a_panic_on_a_pool_s_thread_becomes_its_message() {
        let fail = |number: u8| assert!(number != 7, "number {number} is bad");
        let message = guarded(|| (0..9).into_par_iter().for_each(fail)).unwrap_err();
        assert!(message.ends_with("report it: number 7 is bad"), "{message}");
        assert_eq!(guarded(|| 3), Ok(3));
    }
}
