//! The `loops` commands.

use sedaps::report::Status;

use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _output: Output) -> anyhow::Result<Status> {
        match self {}
    }
}
