//! Writing to a path as its user would expect. A file is replaced whole or not at all, a link is
//! followed, and a pipe or a device is written in place.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::runner::lock;

/// The temporary files that are being filled. Each is made and renamed under this lock.
static DRAFTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// What a path leads to, once its links are followed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Destination {
    /// A regular file, which need not exist yet.
    File(PathBuf),
    /// A pipe, a device, or an open descriptor such as `/dev/stdout`. Renaming over it would destroy it.
    Stream(PathBuf),
}

impl Destination {
    /// Follows the links of `path`, even to a file that does not exist.
    pub fn of(path: &Path) -> io::Result<Self> {
        // This also reports a circle of links, so the loop below ends.
        let kind = existing(path)?.map(|file| file.file_type());
        let ends_as_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if ends_as_folder || kind.is_some_and(|kind| kind.is_dir()) {
            return Err(io::Error::new(ErrorKind::IsADirectory, "it names a folder"));
        }
        let mut path = std::path::absolute(path)?;
        loop {
            let (folder, name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::NotFound)?;
            let folder = folder.canonicalize()?;
            let place = folder.join(name);
            let is_descriptor = folder.starts_with("/proc") || folder == Path::new("/dev/fd");
            match place.read_link() {
                _ if is_descriptor => return place.metadata().map(|_| Self::Stream(place)),
                Ok(target) => path = folder.join(target),
                Err(_) if kind.is_none_or(|kind| kind.is_file()) => return Ok(Self::File(place)),
                Err(_) => return Ok(Self::Stream(place)),
            }
        }
    }

    /// Fails if writing would, as far as can be told with no change to anything.
    pub fn check(&self) -> io::Result<()> {
        // Opening a pipe would wait for its reader, and closing it would end the reader's input.
        let Self::File(path) = self else { return Ok(()) };
        old_permissions(path)?;
        tempfile::tempfile_in(folder_of(path)).map(drop).map_err(|error| error.kind().into())
    }
}

fn existing(path: &Path) -> io::Result<Option<fs::Metadata>> {
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        found => found.map(Some),
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// The permissions of the file at `path`, if there is one. A rename ignores them, so they are checked here.
fn old_permissions(path: &Path) -> io::Result<Option<fs::Permissions>> {
    let Some(old) = existing(path)? else { return Ok(None) };
    if old.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    File::options().write(true).open(path).map(|_| Some(old.permissions()))
}

/// Writes `path` through `write`, leaving any old file as it was unless all goes well.
pub fn replace_file(path: &Path, write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> io::Result<()> {
    replace_with(path, Box::new(write))
}

/// What writes the contents of a file. It is boxed so that the code around it is compiled once.
pub(crate) type Fill<'a> = Box<dyn FnOnce(&mut (dyn Write + Send)) -> io::Result<()> + 'a>;

fn replace_with(path: &Path, write: Fill) -> io::Result<()> {
    let fill = |file: &File| {
        let mut buffer = BufWriter::new(file);
        write(&mut buffer)?;
        buffer.flush()
    };
    let path = match Destination::of(path)? {
        // The shell may have opened a descriptor with `>>`.
        Destination::Stream(path) => return fill(&File::options().append(true).open(path)?),
        Destination::File(path) => path,
    };
    let permissions = old_permissions(&path)?;
    let mut drafts = lock(&DRAFTS);
    let mut draft =
        tempfile::Builder::new().prefix(".sedaps-").make_in(folder_of(&path), |name| File::create_new(name))?;
    drafts.insert(draft.path().to_owned());
    drop(drafts);

    let file = draft.as_file();
    let filled = permissions.map_or(Ok(()), |old| file.set_permissions(old)).and_then(|()| fill(file));
    let filled = filled.and_then(|()| file.sync_all());

    let mut drafts = lock(&DRAFTS);
    drafts.remove(draft.path());
    match filled {
        // On Windows, `draft.persist` would fail while a reader has the old file open.
        Ok(()) => fs::rename(draft.path(), &path).inspect(|()| draft.disable_cleanup(true)),
        Err(error) => draft.close().and(Err(error)),
    }
}

/// Ends the process now, and leaves behind none of the temporary files of [`replace_file`].
pub fn exit_without_drafts(code: i32) -> ! {
    let drafts = lock(&DRAFTS);
    for draft in drafts.iter() {
        let _ = fs::remove_file(draft);
    }
    std::process::exit(code)
}
