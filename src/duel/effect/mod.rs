//! The verbs of the card language. `interpreter` joins them and `verbs` carries each out; the files that begin with
//! `can_` say beforehand whether they could be.

mod can_affect;
mod can_pay_and_target;
mod can_resolve;
mod control;
mod declare;
mod destruction;
mod interpreter;
mod verbs;

pub use can_pay_and_target::verb_on_target;
pub use can_resolve::side_for;
pub use destruction::Destruction;
pub use interpreter::fate_of;
