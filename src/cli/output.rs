//! Where answers go: standard output, and files that the user names.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use sedaps::job::replace_file;
use sedaps::report::{Answer, Status};
use serde::Serialize;

/// How answers are printed.
#[derive(Clone, Copy, clap::Args)]
pub struct Output {
    /// Answer in JSON
    #[arg(long, global = true, help_heading = "Output")]
    pub json: bool,
    /// Whether a file goes to standard output, so that the answer must not.
    #[arg(skip)]
    is_aside: bool,
}

impl Output {
    /// Sends the answer to standard error if the command line gives `-` for a file to write.
    pub fn clear_of_files(self, matches: &clap::ArgMatches) -> Self {
        let is_dash = |flag| matches.try_get_one::<PathBuf>(flag).ok().flatten().is_some_and(|path| path == "-");
        let is_aside = ["certificate", "ledger", "plot", "rows"].into_iter().any(is_dash);
        matches.subcommand().map_or(Self { is_aside, ..self }, |(_, matches)| self.clear_of_files(matches))
    }

    /// Writes to where the answer goes.
    pub fn stream(self, write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> io::Result<()> {
        if self.is_aside { buffered(io::stderr(), write) } else { stream(write) }
    }

    /// Prints an answer.
    pub fn answer(self, answer: &impl Answer) -> anyhow::Result<Status> {
        self.lines([answer])?;
        Ok(answer.status())
    }

    /// Prints a stream of items: one JSON value a line, or as each displays with its own line end.
    pub fn lines(self, items: impl IntoIterator<Item: Serialize + std::fmt::Display>) -> io::Result<()> {
        let mut text = Vec::new();
        self.stream(|out| {
            items.into_iter().try_for_each(|item| {
                // Many small writes are cheaper to a `Vec` than through `dyn Write`.
                text.clear();
                if self.json {
                    serde_json::to_writer(&mut text, &item)?;
                    text.push(b'\n');
                } else {
                    write!(text, "{item}")?;
                }
                out.write_all(&text)
            })
        })
    }
}

/// Writes to standard output through a buffer.
pub fn stream<T>(write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<T>) -> io::Result<T> {
    buffered(io::stdout(), write)
}

fn buffered<T>(out: impl Write + Send, write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<T>) -> io::Result<T> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let written = write(&mut out)?;
    out.flush().map(|()| written)
}

/// Writes a file whole or not at all. `-` is standard output.
pub fn save(path: &Path, write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> anyhow::Result<()> {
    if path == "-" { stream(write) } else { replace_file(path, write) }
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Tells the user something that is not part of the answer. A closed standard error is no fault.
pub fn note(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// The `--certificate` flag.
#[derive(clap::Args)]
pub struct CertificateFile {
    /// Write a certificate that `sedaps verify` checks
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    certificate: Option<PathBuf>,
}

impl CertificateFile {
    /// Writes the answer's certificate, if one was asked for.
    pub fn write(&self, answer: &impl Answer) -> anyhow::Result<()> {
        let Some(path) = &self.certificate else { return Ok(()) };
        let Some(certificate) = answer.certificate() else {
            note(format_args!("{} was not written: this answer has nothing for a checker to replay.", path.display()));
            return Ok(());
        };
        save(path, |file| {
            serde_json::to_writer(&mut *file, &certificate)?;
            writeln!(file)
        })
    }
}
