//! Every integration test, as one program. Separate programs would each compile and link the same code again.

mod backends;
mod census;
mod check;
#[cfg(feature = "cli")]
mod cli;
mod future;
mod house;
mod loops;
mod notation;
#[cfg(feature = "print")]
mod page;
mod past;
#[cfg(feature = "print")]
mod print;
mod record;
mod reproduce;
mod results;
#[cfg(feature = "cli")]
mod serve;
mod stored;
