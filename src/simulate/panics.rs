//! Turns a panic in one duel into that duel's failure.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    /// `Some` while this thread is catching; the hook then puts the message here and prints nothing.
    static MESSAGE: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub(crate) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            MESSAGE.with_borrow_mut(|message| match message {
                Some(message) => *message = info.to_string().replace('\n', " "),
                None => usual(info),
            });
        }));
    });
    let outer = MESSAGE.replace(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let message = MESSAGE.replace(outer).unwrap_or_default();
    result.map_err(|_| format!("it {message}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_an_error_with_its_place_and_message() {
        let error = super::catch::<()>(|| panic!("no zone")).unwrap_err();
        assert!(
            error.starts_with("it panicked at ") && error.contains("panics.rs") && error.ends_with("no zone"),
            "{error}"
        );
        assert_eq!(super::catch(|| 7), Ok(7));
    }

    #[test]
    fn a_catch_within_a_catch_leaves_the_outer_one_its_message() {
        let caught = super::catch(|| {
            assert!(super::catch(|| panic!("inner")).is_err());
            panic!("outer")
        });
        assert!(caught.unwrap_err().contains("outer"));
    }
}
