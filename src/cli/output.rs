//! Where answers go, and the flags that ask for an answer's certificate or chart.

use std::io::{self, BufWriter, Write};

use crate::check::Certificate;
use crate::job::{Fill, json};
use crate::report::{self, Answer, Status};
use anyhow::{Context, bail};
use serde::Serialize;

use super::exit;
use super::files::OutputFile;

/// How answers are printed.
#[derive(Clone, Copy, clap::Args)]
pub struct Output {
    /// Print the answer as JSON, for a program to read
    #[arg(long, global = true, help_heading = "Output")]
    pub json: bool,
    /// Whether a file goes to standard output, so that the answer goes to standard error.
    #[arg(skip)]
    pub is_aside: bool,
}

impl Output {
    /// Writes to where the answer goes.
    pub fn stream(self, write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> anyhow::Result<()> {
        let out: &mut (dyn Write + Send) = if self.is_aside { &mut io::stderr() } else { &mut io::stdout() };
        to_reader(out, Box::new(write)).context("cannot print the answer")
    }

    /// Prints an answer.
    pub fn answer(self, answer: &impl Answer) -> anyhow::Result<Status> {
        exit::after(answer.status(), [self.lines([answer])])
    }

    /// Prints a stream of items: one JSON value a line, or as each displays with its own line end.
    pub fn lines(self, items: impl IntoIterator<Item: Serialize + std::fmt::Display>) -> anyhow::Result<()> {
        let mut text = Vec::new();
        self.stream(|out| {
            items.into_iter().try_for_each(|item| {
                // Many small writes are cheaper to a `Vec` than through `dyn Write`.
                text.clear();
                if self.json {
                    json::to_writer(&mut text, &item)?;
                    text.push(b'\n');
                } else {
                    write!(text, "{item}")?;
                }
                out.write_all(&text)
            })
        })
    }
}

/// Writes to a standard stream through a buffer.
///
/// A reader that has seen enough, as `head` soon has, ends this writing and nothing else: the
/// command goes on to its files and its exit code.
pub fn to_reader(out: &mut (dyn Write + Send), write: Fill) -> io::Result<()> {
    // The error itself does not tell, once a CSV writer has wrapped it.
    let mut is_closed = false;
    let on_closed = |error| {
        is_closed = true;
        Err(error)
    };
    let mut out = BufWriter::with_capacity(1 << 16, Pipe { out, on_closed });
    let written = write(&mut out).and_then(|()| out.flush());
    drop(out);
    if is_closed { Ok(()) } else { written }
}

/// A stream whose reader may leave.
pub struct Pipe<W, F: FnMut(io::Error) -> io::Result<()>> {
    pub out: W,
    /// Called for each write after that. It passes the error on, or else the bytes are dropped.
    pub on_closed: F,
}

impl<W: Write, F: FnMut(io::Error) -> io::Result<()>> Pipe<W, F> {
    fn recover(&mut self, error: io::Error) -> io::Result<()> {
        if error.kind() == io::ErrorKind::BrokenPipe { (self.on_closed)(error) } else { Err(error) }
    }
}

impl<W: Write, F: FnMut(io::Error) -> io::Result<()>> Write for Pipe<W, F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).or_else(|error| self.recover(error).map(|()| bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().or_else(|error| self.recover(error))
    }
}

/// Tells the user something that is not part of the answer. A closed standard error is no fault.
pub fn note(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// The `--certificate` flag.
#[derive(clap::Args)]
pub struct CertificateFile {
    /// Write a certificate: a file that states the answer, and that `sedaps verify` checks independently
    #[arg(long, value_name = "FILE", help_heading = "Output", value_parser = OutputFile::parser(&["json"]))]
    certificate: Option<OutputFile>,
}

impl CertificateFile {
    /// Whether a certificate was asked for.
    pub fn is_wanted(&self) -> bool {
        self.certificate.is_some()
    }

    /// Writes `certificate`, unless `verify` would refuse it as too large.
    pub fn save(&self, certificate: &Certificate) -> anyhow::Result<()> {
        let Some(file) = &self.certificate else { return Ok(()) };
        let text = certificate.to_text().with_context(|| format!("{file} was not written; ask for less at a time"))?;
        file.save(|out| out.write_all(text.as_bytes()))
    }

    /// Writes the answer's certificate, if one was asked for. An answer that has none is a failure.
    pub fn write(&self, answer: &impl Answer) -> anyhow::Result<()> {
        let Some(file) = &self.certificate else { return Ok(()) };
        match answer.certificate() {
            Some(certificate) => self.save(&certificate),
            None if answer.status() == Status::Undecided => {
                bail!(report::Error::Undecided(format!("there is nothing to certify yet, so {file} was not written")))
            }
            None => bail!("{file} was not written: this answer has no certificate"),
        }
    }

    /// Prints `answer`, and writes its certificate if one was asked for.
    pub fn present(&self, answer: &impl Answer, output: Output) -> anyhow::Result<Status> {
        exit::after(answer.status(), [output.lines([answer]), self.write(answer)])
    }
}

/// The `--plot` flag. Each command says in its help what is drawn.
#[derive(clap::Args)]
pub struct PlotFile {
    #[arg(long, value_name = "FILE", help_heading = "Output", value_parser = OutputFile::parser(&["svg", "png"]))]
    plot: Option<OutputFile>,
}

impl PlotFile {
    /// Writes the chart that `draw` gives, as SVG or as PNG by its name, if one was asked for.
    pub fn write(&self, draw: impl FnOnce() -> Result<report::Figure, report::Error>) -> anyhow::Result<()> {
        let Some(file) = &self.plot else { return Ok(()) };
        let figure = draw().with_context(|| format!("cannot write {file}"))?;
        let picture = if file.format == "png" { figure.png() } else { figure.svg().into_bytes() };
        file.save(|out| out.write_all(&picture))
    }
}
