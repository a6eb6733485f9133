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
}

impl Output {
    /// Prints an answer.
    pub fn answer(self, answer: &impl Answer) -> anyhow::Result<Status> {
        self.lines([answer])?;
        Ok(answer.status())
    }

    /// Prints a stream of items: one JSON value a line, or as each displays with its own line end.
    pub fn lines(self, items: impl IntoIterator<Item: Serialize + std::fmt::Display>) -> io::Result<()> {
        let mut text = Vec::new();
        stream(|out| {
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
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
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
