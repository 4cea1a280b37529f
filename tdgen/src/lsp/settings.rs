//! What the editor's settings and LLVM's compilation database say about includes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;
use yaml_rust2::YamlLoader;

use super::protocol::canonical;

pub(super) const DATABASE: &str = "tablegen_compile_commands.yml";

#[derive(Default)]
pub(super) struct Settings {
    pub include_dirs: Vec<PathBuf>,
    pub macros: Vec<String>,
    pub database: Option<PathBuf>,
}

impl Settings {
    /// The settings may stand on their own or under `tdgen`. Relative paths start at `base`.
    pub fn read(settings: &Value, base: &Path) -> Option<Settings> {
        let settings = settings.get("tdgen").unwrap_or(settings);
        let strings = |name: &str| settings[name].as_array().into_iter().flatten().filter_map(Value::as_str);
        let has_any = ["includeDirs", "defines", "compileCommands"].iter().any(|name| settings.get(name).is_some());
        has_any.then(|| Settings {
            include_dirs: strings("includeDirs").map(|folder| base.join(folder)).collect(),
            macros: strings("defines").map(str::to_owned).collect(),
            database: settings["compileCommands"].as_str().map(|path| base.join(path)),
        })
    }
}

/// Each root that a build compiles, with its include directories.
pub(super) fn read_database(path: &Path) -> Result<BTreeMap<PathBuf, Vec<PathBuf>>, Box<dyn std::error::Error>> {
    let text = std::fs::read_to_string(path)?;
    let base = path.parent().unwrap_or(path);
    let mut roots = BTreeMap::<_, Vec<_>>::new();
    for entry in YamlLoader::load_from_str(text.trim_start_matches('\u{feff}'))? {
        let root = entry["filepath"].as_str().ok_or("an entry has no `filepath`")?;
        let folders = entry["includes"].as_str().unwrap_or_default().split(';').filter(|folder| !folder.is_empty());
        // A root has an entry for each of its outputs.
        roots.entry(canonical(&base.join(root))).or_insert_with(|| folders.map(|folder| base.join(folder)).collect());
    }
    Ok(roots)
}
