//! The way in: options, and the steps from a root file to [`Records`].

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::diagnostic::Error;
use crate::records::Records;
use crate::source::{SourceFile, Sources};
use crate::syntax::{Environment, is_macro_name, preprocess};
use crate::{eval, limits};

/// Reads descriptions. One loader can read any number, each on its own.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    pub(crate) environment: Environment,
    allows_unused_arguments: bool,
    later_files: Vec<PathBuf>,
}

impl Loader {
    /// A loader that looks for includes in the working directory and has no macros.
    pub fn new() -> Loader {
        Loader::default()
    }

    /// Adds a directory in which to look for includes, after those added before.
    pub fn include_dir(mut self, path: impl AsRef<Path>) -> Loader {
        self.environment.include_dirs.push(PathBuf::from(path.as_ref()));
        self
    }

    /// Defines a macro for `#ifdef`.
    pub fn define(mut self, name: impl Into<String>) -> Loader {
        self.environment.macros.push(name.into());
        self
    }

    /// Lets `include "name"` give `text` when no file on disk has that name.
    pub fn embedded_file(mut self, name: impl Into<String>, text: &'static str) -> Loader {
        self.environment.embedded.push((name.into(), text));
        self
    }

    /// Reads this file after the root, as if the root's last line included it. Its folder becomes an include directory,
    /// which is searched last.
    pub fn then_file(mut self, path: impl AsRef<Path>) -> Loader {
        self.later_files.push(path.as_ref().to_owned());
        self
    }

    /// [`then_file`](Loader::then_file) with the path in an environment variable, unless that is unset or empty.
    ///
    /// A relative path starts at `PWD`, where the user typed it: Cargo runs build scripts and tests in other folders.
    pub fn then_file_named_by(self, variable: &str) -> Loader {
        match std::env::var_os(variable).filter(|path| !path.is_empty()) {
            Some(path) => self.then_file(PathBuf::from(std::env::var_os("PWD").unwrap_or_default()).join(path)),
            None => self,
        }
    }

    /// Whether [`Records::messages`] warns of template arguments that are never used. It does by default.
    pub fn warn_on_unused_template_args(mut self, warn: bool) -> Loader {
        self.allows_unused_arguments = !warn;
        self
    }

    /// Reads the file at `path` and all that it includes.
    pub fn load_file(&self, path: impl AsRef<Path>) -> Result<Records, Error> {
        self.load(path.as_ref(), SourceFile::open(path.as_ref()))
    }

    /// Reads `text`, which messages will call `name`.
    pub fn load_str(&self, name: impl AsRef<Path>, text: &str) -> Result<Records, Error> {
        self.load_reader(name, text.as_bytes())
    }

    /// Reads all of `reader`, which messages will call `name`.
    pub fn load_reader(&self, name: impl AsRef<Path>, reader: impl Read) -> Result<Records, Error> {
        self.load(name.as_ref(), SourceFile::read(name.as_ref(), reader, false))
    }

    /// Reads as much of the file at `path` as is right, and gives an error for each statement that is not.
    ///
    /// A statement that only lacks what a wrong one would have defined is left out in silence. It fails as a whole if a
    /// file is missing, or if a string, a comment or an `#ifdef` is not closed.
    pub fn load_file_past_errors(&self, path: impl AsRef<Path>) -> Result<(Records, Vec<Error>), Error> {
        let (mut sources, environment) = self.sources(path.as_ref(), SourceFile::open(path.as_ref()))?;
        let text = limits::with_stack(|| preprocess(&mut sources, &environment, &environment));
        let text = text.map_err(|error| Error::new(&[], &error, &sources))?;
        let mut messages = Vec::new();
        let (model, errors) =
            limits::with_stack(|| eval::evaluate_past_errors(&text, &mut messages, !self.allows_unused_arguments));
        let errors: Vec<Error> = errors.iter().map(|error| Error::new(&[], error, &sources)).collect();
        Ok((Records { model: model.into(), sources: sources.into(), messages, is_whole: errors.is_empty() }, errors))
    }

    /// The root and the later files, with where to look for what they include.
    fn sources(&self, path: &Path, root: io::Result<SourceFile>) -> Result<(Sources, Environment), Error> {
        if let Some(name) = self.environment.macros.iter().find(|name| !is_macro_name(name)) {
            return Err(Error::plain(format_args!("`{name}` is not a macro name; macros have no values")));
        }
        let mut sources = Sources::default();
        sources.files.push(root.map_err(|why| Error::unreadable(path, &why))?);
        let mut environment = self.environment.clone();
        for path in &self.later_files {
            sources.files.push(SourceFile::open(path).map_err(|why| Error::unreadable(path, &why))?);
            environment.include_dirs.extend(path.parent().map(PathBuf::from));
        }
        Ok((sources, environment))
    }

    fn load(&self, path: &Path, root: io::Result<SourceFile>) -> Result<Records, Error> {
        let (mut sources, environment) = self.sources(path, root)?;
        let mut messages = Vec::new();
        let model = limits::with_stack(|| {
            let text = preprocess(&mut sources, &environment, &environment)?;
            eval::evaluate(&text, &mut messages, !self.allows_unused_arguments)
        });
        match model {
            Ok(model) => Ok(Records { model: model.into(), sources: sources.into(), messages, is_whole: true }),
            Err(mut error) => {
                if let Some(language) = sources.files[0].other_language() {
                    error = error.note(format!("`{}` looks like {language}, not TableGen", path.display()));
                }
                // A warning, or what `dump` printed, may explain the error.
                let recent = &messages[messages.len().saturating_sub(100)..];
                Err(Error::new(recent, &error, &sources))
            }
        }
    }
}
