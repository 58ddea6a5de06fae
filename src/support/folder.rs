//! New files in a folder that a user named. They all appear or none does, and none replaces another.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{self, Path, PathBuf};

use crate::{Error, Result};

pub(crate) struct NewFile {
    /// Within its folder.
    pub path: PathBuf,
    pub text: String,
}

impl NewFile {
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        let (path, text) = (path.into(), text.into());
        Self { path, text }
    }
}

/// The files of a folder, which wait in a hidden one. What is left of that goes when this is dropped.
pub(crate) struct Draft {
    /// As the user gave it, for messages.
    name: PathBuf,
    /// The nearest folder around it that exists, which may be itself.
    pub base: PathBuf,
    /// The way from there.
    pub rest: PathBuf,
    hidden: PathBuf,
}

impl Draft {
    /// Fails at once if the folder could not be written.
    pub fn open(name: &Path) -> Result<Self> {
        let failed = |why| Error::io(name, why);
        let whole = path::absolute(name).map_err(failed)?;
        let mut ancestors = whole.ancestors();
        let base = ancestors
            .find(|it| it.symlink_metadata().is_ok())
            .unwrap_or(&whole);
        let rest = whole.strip_prefix(base).unwrap_or(&whole).to_owned();
        if !base.is_dir() {
            return Err(Error::file(base, None, "it is not a folder"));
        } else if rest.components().any(|it| it == path::Component::ParentDir) {
            return Err(Error::file(
                name,
                None,
                "it leads through a folder that does not exist",
            ));
        }
        let base = fs::canonicalize(base).map_err(failed)?;
        let hidden = base.join(format!(
            ".fibnim-draft-{:08x}",
            RandomState::new().hash_one(()) as u32
        ));
        fs::create_dir(&hidden).map_err(failed)?;
        Ok(Self {
            name: name.to_owned(),
            base,
            rest,
            hidden,
        })
    }

    /// A file that is there already must have the same text.
    pub fn fill(&self, files: &[NewFile]) -> Result<()> {
        for file in files {
            let (inside, name) = (self.rest.join(&file.path), self.name.join(&file.path));
            let (target, draft) = (self.base.join(&inside), self.hidden.join(&inside));
            let is_same =
                || target.is_file() && fs::read(&target).is_ok_and(|it| it == file.text.as_bytes());
            match target.symlink_metadata() {
                Ok(_) if is_same() => continue,
                Ok(_) => {
                    return Err(Error::file(
                        &name,
                        None,
                        "it exists, and an export replaces nothing: name a new folder",
                    ));
                }
                Err(why) if why.kind() != io::ErrorKind::NotFound => {
                    return Err(Error::io(&name, why));
                }
                Err(_) => {}
            }
            let made = draft.parent().map_or(Ok(()), fs::create_dir_all);
            made.and_then(|()| fs::write(&draft, &file.text))
                .map_err(|why| Error::io(&name, why))?;
        }
        Ok(())
    }

    /// Puts the files of all `drafts` in their places. A folder that is new appears in one step.
    pub fn commit(drafts: &[Self]) -> Result<()> {
        let mut moved = Vec::new();
        let all = drafts.iter().try_for_each(|it| {
            move_into(&it.hidden, &it.base, &mut moved).map_err(|why| Error::io(&it.name, why))
        });
        if all.is_err() {
            moved
                .iter()
                .rev()
                .for_each(|it| _ = fs::rename(&it.to, &it.from));
        }
        all
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.hidden);
    }
}

struct Move {
    from: PathBuf,
    to: PathBuf,
}

fn move_into(draft: &Path, folder: &Path, moved: &mut Vec<Move>) -> io::Result<()> {
    for entry in fs::read_dir(draft)?.collect::<io::Result<Vec<_>>>()? {
        let (from, to) = (entry.path(), folder.join(entry.file_name()));
        if from.is_dir() && to.is_dir() {
            move_into(&from, &to, moved)?;
        } else if to.symlink_metadata().is_ok() {
            return Err(io::Error::other(format!("{} is in the way", to.display())));
        } else {
            fs::rename(&from, &to)?;
            moved.push(Move { from, to });
        }
    }
    Ok(())
}
