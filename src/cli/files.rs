//! The files of a command line, checked together before any work.
//!
//! A command declares a file by the type of its argument: [`InputFile`] or [`OutputFile`]. So no
//! list of flags is kept here, and a new flag is checked like the rest.

use std::fmt;
use std::io::{self, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use crate::job::{Destination, replace_file};
use anyhow::{Context, bail, ensure};
use clap::ArgMatches;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::{exit, output};

const STDIN: &str = "/dev/stdin";
const STDOUT: &str = "/dev/stdout";
const STDERR: &str = "/dev/stderr";

/// The suffixes that promise a format. Under any other name, or none, a flag writes its usual format.
const FORMATS: &str = "avif bmp eps gif heic ico jpeg jpg pdf png ps svg svgz tif tiff webp \
    arrow csv feather json jsonl npy npz ods parquet tsv xls xlsx bz2 gz xz zip zst";

/// A file to read. `-` is standard input.
#[derive(Clone)]
pub struct InputFile(PathBuf);

impl From<std::ffi::OsString> for InputFile {
    fn from(path: std::ffi::OsString) -> Self {
        Self(path.into())
    }
}

impl Deref for InputFile {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

/// A file to write. `-` is standard output.
#[derive(Clone)]
pub struct OutputFile {
    /// Its name, as given.
    pub path: PathBuf,
    /// The usual suffix of its format.
    pub format: &'static str,
}

impl OutputFile {
    /// Reads the name of a file for a flag that can write the formats `offered`, the usual one first.
    pub fn parser(offered: &'static [&'static str]) -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(|path| format_of(&path, offered).map(|format| Self { path, format }))
    }

    /// Whether it is standard output, under any name.
    pub fn is_stdout(&self) -> bool {
        is_same(or_standard(&self.path, STDOUT), STDOUT.as_ref())
    }

    /// Writes the file whole or not at all.
    pub fn save(&self, write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> anyhow::Result<()> {
        let write = Box::new(write);
        // Opening either standard stream afresh would lose its place in a file.
        if self.is_stdout() {
            output::to_reader(&mut io::stdout(), write)
        } else if is_same(&self.path, STDERR.as_ref()) {
            output::to_reader(&mut io::stderr(), write)
        } else {
            exit::tidy_on_interrupt();
            replace_file(&self.path, write)
        }
        .with_context(|| format!("cannot write {self}"))
    }
}

impl fmt::Display for OutputFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}

/// Which of the formats `offered` the name `path` asks for.
fn format_of(path: &Path, offered: &[&'static str]) -> Result<&'static str, String> {
    let suffix = path.extension().unwrap_or_default();
    match FORMATS.split(' ').find(|format| suffix.eq_ignore_ascii_case(format)) {
        None => Ok(offered[0]),
        Some(format) if offered.contains(&format) => Ok(format),
        Some(format) => Err(format!("this file cannot be written as .{format}; name it .{}", offered.join(" or ."))),
    }
}

/// Everything that one command line reads and writes.
#[derive(Default)]
pub struct Files {
    inputs: Vec<PathBuf>,
    /// Each with its flag.
    outputs: Vec<(String, OutputFile)>,
}

impl Files {
    /// The files of the innermost command of `matches`.
    pub fn of(matches: &ArgMatches) -> Self {
        if let Some((_, inner)) = matches.subcommand() {
            return Self::of(inner);
        }
        let mut files = Self::default();
        for id in matches.ids().map(clap::Id::as_str) {
            files.inputs.extend(values::<InputFile>(matches, id).map(|file| file.0.clone()));
            files.outputs.extend(values::<OutputFile>(matches, id).map(|file| (format!("--{id}"), file.clone())));
            // Cards are read while the line is parsed. If they are not the words typed, those named a file.
            let typed = matches.get_raw(id).into_iter().flatten();
            let read = typed.zip(values::<String>(matches, id)).filter(|&(typed, text)| typed != text.as_str());
            files.inputs.extend(read.map(|(typed, _)| typed.into()));
        }
        files
    }

    /// Whether a file goes to standard output.
    pub fn take_stdout(&self) -> bool {
        self.outputs.iter().any(|(_, file)| file.is_stdout())
    }

    /// Refuses an output that cannot be written, or that would overwrite an input or another output.
    pub fn check(&self) -> anyhow::Result<()> {
        let from_stdin = self.inputs.iter().filter(|&input| input == "-").count();
        ensure!(from_stdin < 2, "standard input can be read only once, but - is given {from_stdin} times");
        let input_at = |output: &Path| self.inputs.iter().find(|input| is_same(or_standard(input, STDIN), output));
        if let Some(input) = input_at(STDOUT.as_ref()) {
            bail!("standard output goes to the input {}", input.display());
        }
        for (place, (flag, file)) in self.outputs.iter().enumerate() {
            let path = or_standard(&file.path, STDOUT);
            if let Some(input) = input_at(path) {
                bail!("{flag} {file} would overwrite the input {}", input.display());
            }
            let shares = |(_, other): &&(String, OutputFile)| is_same(or_standard(&other.path, STDOUT), path);
            if let Some((other_flag, other)) = self.outputs[..place].iter().find(shares) {
                bail!("{other_flag} {other} and {flag} {file} are the same file");
            }
            if !file.is_stdout() {
                Destination::of(path)
                    .and_then(|place| place.check())
                    .with_context(|| format!("cannot write {file}"))?;
            }
        }
        Ok(())
    }
}

/// The values of an argument, if they are of type `T`.
fn values<'m, T: Clone + Send + Sync + 'static>(matches: &'m ArgMatches, id: &str) -> impl Iterator<Item = &'m T> {
    matches.try_get_many(id).ok().flatten().into_iter().flatten()
}

fn or_standard<'p>(path: &'p Path, stream: &'static str) -> &'p Path {
    if path == "-" { stream.as_ref() } else { path }
}

/// Whether two names lead to one file. The null device holds nothing, and so may be shared.
fn is_same(a: &Path, b: &Path) -> bool {
    let is_one_place = a == b || Destination::of(a).is_ok_and(|a| Destination::of(b).is_ok_and(|b| a == b));
    // Comparing opens both, which a pipe would notice.
    let is_one_file = || a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false);
    a != "/dev/null" && (is_one_place || is_one_file())
}
