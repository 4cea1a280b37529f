//! The files: the editor's buffers, the descriptions on disk, and which includes which.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::protocol::{canonical, uri_of};
use super::settings::{DATABASE, Settings, read_database};
use crate::source::SourceFile;
use crate::syntax::{Environment, Files};

/// How many folders above an open file are searched for its root, besides the workspace.
const FOLDERS_ABOVE: usize = 3;

pub(super) struct Buffer {
    pub uri: String,
    pub version: Option<i64>,
    /// As the editor sent it.
    pub text: String,
    pub file: SourceFile,
}

#[derive(Default)]
pub(super) struct Workspace {
    /// From the command line.
    pub environment: Environment,
    pub folders: Vec<PathBuf>,
    pub settings: Settings,
    pub buffers: BTreeMap<PathBuf, Buffer>,
    /// What the user has yet to be told.
    pub complaints: Vec<String>,
    /// Each description that is known, with the names that it includes.
    includes: BTreeMap<PathBuf, Vec<String>>,
    databases: BTreeSet<PathBuf>,
    compiled: BTreeMap<PathBuf, Vec<PathBuf>>,
    /// The built-in prelude, as files that an editor can show.
    prelude: Option<TempDir>,
}

impl Workspace {
    pub fn new(environment: Environment, folders: Vec<PathBuf>, settings: Settings) -> Workspace {
        let mut workspace = Workspace { environment, folders, settings, ..Workspace::default() };
        match unpack(&workspace.environment) {
            Ok(folder) => workspace.prelude = Some(folder),
            Err(why) => workspace.complaints.push(format!("cannot unpack tdgen's prelude: {why}")),
        }
        for folder in workspace.folders.clone() {
            workspace.scan(&folder, usize::MAX);
        }
        workspace.read_databases();
        workspace
    }

    fn scan(&mut self, folder: &Path, depth: usize) {
        let is_skipped = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_cargos = name == "target" && entry.path().join("CACHEDIR.TAG").exists();
            entry.depth() > 0 && (name.starts_with('.') || name == "node_modules" || is_cargos)
        };
        for entry in WalkDir::new(folder).max_depth(depth).into_iter().filter_entry(|it| !is_skipped(it)).flatten() {
            if entry.file_name() == DATABASE {
                self.databases.insert(entry.into_path());
            } else if entry.path().extension().is_some_and(|extension| extension == "td") {
                self.reread(&canonical(entry.path()));
            }
        }
    }

    /// Looks for what may include a file that has just been opened.
    pub fn scan_around(&mut self, path: &Path) {
        let databases = self.databases.len();
        for folder in path.ancestors().skip(1).take(FOLDERS_ABOVE) {
            self.scan(folder, 1);
        }
        let builds = path.ancestors().flat_map(|folder| [folder.join(DATABASE), folder.join("build").join(DATABASE)]);
        self.databases.extend(builds.filter(|database| database.is_file()));
        if self.databases.len() > databases {
            self.read_databases();
        }
    }

    pub fn read_databases(&mut self) {
        self.compiled.clear();
        self.databases.retain(|database| database.is_file());
        for database in self.databases.iter().chain(&self.settings.database) {
            match read_database(database) {
                Ok(roots) => self.compiled.extend(roots),
                Err(why) => self.complaints.push(format!("cannot read `{}`: {why}", database.display())),
            }
        }
        for root in self.compiled.keys().cloned().collect::<Vec<_>>() {
            self.reread(&root);
        }
    }

    /// Takes note of a file that has changed, and says whether its includes have.
    pub fn reread(&mut self, path: &Path) -> bool {
        if path.ends_with(DATABASE) {
            self.databases.insert(path.to_owned());
            self.read_databases();
            return true;
        }
        let Ok(file) = self.open(path) else { return self.includes.remove(path).is_some() };
        let names: Vec<String> = file.text.lines().filter_map(included_name).map(str::to_owned).collect();
        self.includes.insert(path.to_owned(), names.clone()) != Some(names)
    }

    pub fn open(&self, path: &Path) -> io::Result<SourceFile> {
        match self.buffers.get(path) {
            Some(buffer) => Ok(buffer.file.clone()),
            // Reading a pipe or a device might never end.
            None if !path.is_file() => Err(io::ErrorKind::NotFound.into()),
            None => SourceFile::open(path),
        }
    }

    pub fn uri(&self, path: &Path) -> String {
        self.buffers.get(path).map_or_else(|| uri_of(path), |buffer| buffer.uri.clone())
    }

    pub fn is_built_in(&self, path: &Path) -> bool {
        self.prelude.as_ref().is_some_and(|prelude| path.starts_with(canonical(prelude.path())))
    }

    /// Directories that were given come first, then those around the root and the includer, then the whole workspace.
    pub fn locate(&self, name: &str, includer: &Path, root: &Path) -> Option<PathBuf> {
        let existing = |path: PathBuf| (path.is_file() || self.buffers.contains_key(&path)).then(|| canonical(&path));
        let configured = self.settings.include_dirs.iter().chain(&self.environment.include_dirs);
        let given = self.compiled.get(root).into_iter().flatten().chain(configured).cloned();
        let above = root.ancestors().skip(1).chain(includer.ancestors().skip(1));
        let mut folders = given.chain(above.flat_map(|folder| [folder.to_owned(), folder.join("include")]));
        folders.find_map(|folder| existing(folder.join(name))).or_else(|| {
            let built_in = self.prelude.as_ref().and_then(|prelude| existing(prelude.path().join(name)));
            // LLVM has a `Target.td` too.
            let wanted = Path::new(if built_in.is_some() { "prelude" } else { "" }).join(name);
            let namesakes = self.includes.keys().filter(|path| path.ends_with(&wanted) && !name.is_empty());
            namesakes.min_by_key(|path| Reverse(shared_folders(path, includer))).cloned().or(built_in)
        })
    }

    fn includers(&self, path: &Path) -> impl Iterator<Item = &PathBuf> {
        let includes_it = move |includer: &Path, name: &String| {
            Path::new(name).file_name() == path.file_name()
                && self.locate(name, includer, includer).is_some_and(|found| found == path)
        };
        let all = self.includes.iter().filter(move |(file, names)| names.iter().any(|name| includes_it(file, name)));
        all.map(|(file, _)| file)
    }

    /// The outermost files that include `path`, the nearest first, following only the includes that `climbs` allows.
    fn outermost(&self, path: &Path, climbs: impl Fn(&Path, &Path) -> bool) -> Vec<PathBuf> {
        let mut seen = BTreeSet::from([path]);
        let (mut pending, mut roots) = (vec![path], Vec::new());
        while let Some(file) = pending.pop() {
            let includers: Vec<&PathBuf> = self.includers(file).filter(|includer| climbs(file, includer)).collect();
            if includers.is_empty() || self.compiled.contains_key(file) {
                roots.push(file.to_owned());
            }
            pending.extend(includers.into_iter().map(PathBuf::as_path).filter(|includer| seen.insert(includer)));
        }
        roots
            .sort_by_key(|root| (!self.compiled.contains_key(root), Reverse(shared_folders(root, path)), root.clone()));
        // Files that include one another have no outermost.
        if roots.is_empty() { vec![path.to_owned()] } else { roots }
    }

    pub fn roots_including(&self, path: &Path) -> Vec<PathBuf> {
        self.outermost(path, |_, _| true)
    }

    pub fn all_roots(&self) -> Vec<PathBuf> {
        let own = self.includes.keys().filter(|path| self.folders.iter().any(|folder| path.starts_with(folder)));
        own.filter(|path| self.includers(path).next().is_none()).cloned().collect()
    }

    /// The root to try first: it is found without leaving the folders above the file, since what includes a library
    /// from elsewhere only takes longer to evaluate.
    pub fn nearest_root(&self, path: &Path) -> PathBuf {
        let stays_above = |file: &Path, includer: &Path| {
            !self.compiled.contains_key(file) && includer.parent().is_some_and(|folder| file.starts_with(folder))
        };
        self.outermost(path, stays_above).swap_remove(0)
    }
}

/// The workspace as the preprocessor sees it.
pub(super) struct Tree<'a> {
    pub workspace: &'a Workspace,
    pub root: &'a Path,
    /// Texts that stand in for the workspace's.
    pub overlay: &'a [SourceFile],
}

impl Files for Tree<'_> {
    fn locate(&self, name: &str, includer: &Path) -> Option<PathBuf> {
        self.workspace.locate(name, includer, self.root)
    }

    fn open(&self, path: &Path) -> io::Result<SourceFile> {
        self.overlay
            .iter()
            .find(|file| file.path == path)
            .map_or_else(|| self.workspace.open(path), |it| Ok(it.clone()))
    }
}

/// The name in a line that starts with `include`.
pub(super) fn included_name(line: &str) -> Option<&str> {
    let quoted = line.trim_start().strip_prefix("include")?.trim_start().strip_prefix('"')?;
    quoted.split_once('"').map(|(name, _)| name)
}

fn shared_folders(a: &Path, b: &Path) -> usize {
    a.components().zip(b.components()).take_while(|(a, b)| a == b).count()
}

fn unpack(environment: &Environment) -> io::Result<TempDir> {
    let folder = TempDir::with_prefix("tdgen-prelude-")?;
    for (name, text) in &environment.embedded {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
        std::fs::write(path, text)?;
    }
    Ok(folder)
}
