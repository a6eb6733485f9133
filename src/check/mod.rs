//! Certificates and their checker. Nothing here is imported from the rest of the crate, so a
//! mistake in an engine cannot hide in the check of its own answer.

mod card;
mod certificate;

pub use card::{Card, Hands};
pub use certificate::{
    Certificate, Claim, Code, End, Family, Finish, Forgiveness, Format, History, Intervention, Loop, Reach, VERSION,
};
