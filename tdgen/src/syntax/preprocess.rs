//! Joins a root file and its includes into the one text that the grammar reads.
//!
//! An `include` may stand in mid-statement and a skipped `#ifdef` region may hold anything, so both are settled
//! before parsing. Comments and blanks go too, and each word gets one space after it. That halves pest's work, as it
//! need not look for blanks between every two tokens.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use memchr::{memchr, memchr_iter};
use rustc_hash::FxHashSet;

use crate::diagnostic::{Diagnostic, Fallible};
use crate::limits;
use crate::source::{SourceFile, Sources, Span};

/// What the preprocessor is given besides the root file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Environment {
    pub include_dirs: Vec<PathBuf>,
    pub macros: Vec<String>,
    pub embedded: Vec<(String, &'static str)>,
}

/// Where included files come from.
pub(crate) trait Files {
    fn locate(&self, name: &str, includer: &Path) -> Option<PathBuf>;

    fn open(&self, path: &Path) -> io::Result<SourceFile> {
        SourceFile::open(path)
    }
}

impl Files for Environment {
    /// Looks in the working directory, then in each include directory.
    fn locate(&self, name: &str, _: &Path) -> Option<PathBuf> {
        let folders = std::iter::once(Path::new("")).chain(self.include_dirs.iter().map(PathBuf::as_path));
        folders.map(|folder| folder.join(name)).find(|path| path.is_file())
    }
}

/// Expands the files of `sources` in turn, and adds to it the files included.
pub(crate) fn preprocess(sources: &mut Sources, environment: &Environment, files: &dyn Files) -> Fallible<String> {
    let mut preprocessor = Preprocessor::new(sources, environment, files);
    preprocessor.run()?;
    Ok(preprocessor.out)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Code,
    Comment,
    /// The word `include`, or the name after it.
    Include,
    /// A directive, or a line that one skips.
    Verbatim,
}

#[cfg_attr(not(feature = "format"), expect(dead_code))]
pub(crate) struct Token {
    pub kind: TokenKind,
    pub source: Range<usize>,
    /// Where it starts in the expanded text, if it is code.
    pub expanded: usize,
}

/// The tokens of one file, and its expanded text without what it includes.
#[cfg(feature = "format")]
pub(crate) struct Listing {
    pub tokens: Vec<Token>,
    pub expanded: String,
}

/// Which branches of each `#ifdef` are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Branches {
    Taken,
    All,
}

/// Lists the tokens of the first file of `sources`, up to an error if there is one.
#[cfg(feature = "format")]
pub(crate) fn list_tokens(sources: &mut Sources, branches: Branches) -> (Listing, Fallible<()>) {
    let environment = Environment::default();
    let mut preprocessor = Preprocessor::new(sources, &environment, &environment);
    (preprocessor.tokens, preprocessor.branches) = (Some(Vec::new()), branches);
    let outcome = preprocessor.run();
    if outcome.is_err() {
        // Without the padding that gave the error its place.
        let code = preprocessor.out.trim_end_matches(' ');
        let keeps_space = code.ends_with(|last: char| last.is_ascii_alphanumeric() || "_[-".contains(last));
        preprocessor.out.truncate(code.len() + usize::from(keeps_space));
    }
    (Listing { tokens: preprocessor.tokens.unwrap_or_default(), expanded: preprocessor.out }, outcome)
}

pub(crate) fn is_macro_name(name: &str) -> bool {
    name.bytes().all(is_word) && name.bytes().next().is_some_and(|first| !first.is_ascii_digit())
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

fn is_word(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < 128 {
            table[byte as usize] = u8::is_ascii_alphanumeric(&byte) || byte == b'_';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

struct Preprocessor<'a> {
    sources: &'a mut Sources,
    environment: &'a Environment,
    files: &'a dyn Files,
    macros: FxHashSet<String>,
    branches: Branches,
    /// While tokens are listed, includes are not followed.
    tokens: Option<Vec<Token>>,
    out: String,
    includes: usize,
    scanned: usize,
}

/// A place in one file, with the conditionals that are open there.
struct Cursor<'t> {
    file: usize,
    text: &'t str,
    at: usize,
    open: Vec<Conditional>,
}

struct Conditional {
    directive: Range<usize>,
    outer_is_live: bool,
    holds: bool,
    has_else: bool,
}

impl<'t> Cursor<'t> {
    fn rest(&self) -> &'t [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn is_live(&self) -> bool {
        self.open.last().is_none_or(|conditional| conditional.outer_is_live && conditional.holds)
    }

    fn word(&mut self) -> &'t str {
        let start = self.at;
        self.skip_while(is_word);
        &self.text[start..self.at]
    }

    fn skip_while(&mut self, skips: impl Fn(u8) -> bool) {
        let rest = self.rest();
        self.at += rest.iter().position(|&byte| !skips(byte)).unwrap_or(rest.len());
    }

    fn skip_to_line_end(&mut self) {
        self.at = memchr(b'\n', self.rest()).map_or(self.text.len(), |length| self.at + length);
    }

    /// The directive that starts here, with its `#`.
    fn directive(&self) -> Option<&'static str> {
        ["#ifdef", "#ifndef", "#else", "#endif", "#define"].into_iter().find(|directive| {
            let after = self.rest().strip_prefix(directive.as_bytes());
            matches!(after, Some([] | [b' ' | b'\t' | b'\n' | b'\r', ..] | [b'/', b'/' | b'*', ..]))
        })
    }
}

impl<'a> Preprocessor<'a> {
    fn new(sources: &'a mut Sources, environment: &'a Environment, files: &'a dyn Files) -> Self {
        let macros = environment.macros.iter().cloned().collect();
        let (tokens, out, includes, scanned) = Default::default();
        Preprocessor { sources, environment, files, macros, branches: Branches::Taken, tokens, out, includes, scanned }
    }

    fn run(&mut self) -> Fallible<()> {
        for root in 0..self.sources.files.len() {
            self.expand(root, 0)?;
            self.sources.map(self.out.len(), root, self.sources.files[root].text.len());
        }
        Ok(())
    }

    /// Notes the token from `start` up to the cursor.
    fn list(&mut self, kind: TokenKind, start: usize, cursor: &Cursor) {
        if let Some(tokens) = self.tokens.as_mut().filter(|_| start < cursor.at) {
            tokens.push(Token { kind, source: start..cursor.at, expanded: self.out.len() });
        }
    }

    fn skip_line(&mut self, start: usize, cursor: &mut Cursor) {
        cursor.skip_to_line_end();
        self.list(TokenKind::Verbatim, start, cursor);
    }

    fn expand(&mut self, file: usize, depth: usize) -> Fallible<()> {
        let text = self.sources.files[file].text.clone();
        let cursor = &mut Cursor { file, text: &text, at: 0, open: Vec::new() };
        self.scanned += text.len();
        while cursor.at < text.len() {
            self.skip_blanks(cursor)?;
            match cursor.rest().first() {
                Some(b'#') if let Some(directive) = cursor.directive() => self.obey(cursor, directive)?,
                _ if cursor.is_live() || self.branches == Branches::All => self.copy_line(cursor, depth)?,
                _ => self.skip_line(cursor.at, cursor),
            }
            cursor.at += 1;
        }
        let Some(conditional) = cursor.open.last() else { return Ok(()) };
        let error = self.error(cursor, conditional.directive.clone(), "this conditional has no `#endif`");
        Err(error.inside(self.span(file, text.len()..text.len()), "file"))
    }

    /// Skips spaces and comments, up to a token or the end of the line.
    fn skip_blanks(&mut self, cursor: &mut Cursor) -> Fallible<()> {
        loop {
            cursor.skip_while(is_blank);
            let start = cursor.at;
            match cursor.rest() {
                [b'/', b'/', ..] => cursor.skip_to_line_end(),
                [b'/', b'*', ..] => self.skip_block_comment(cursor)?,
                _ => return Ok(()),
            }
            self.list(TokenKind::Comment, start, cursor);
        }
    }

    fn skip_block_comment(&mut self, cursor: &mut Cursor) -> Fallible<()> {
        let start = cursor.at;
        let mut depth = 0;
        loop {
            let (change, length) = match cursor.rest() {
                [b'/', b'*', ..] => (1, 2),
                [b'*', b'/', ..] => (-1, 2),
                [_, ..] => (0, 1),
                [] => {
                    return Err(self.error(cursor, start..start + 2, "this comment has no `*/`").note("comments nest"));
                }
            };
            cursor.at += length;
            depth += change;
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// Copies the tokens up to the end of the line, which a code block or a comment may put off.
    fn copy_line(&mut self, cursor: &mut Cursor, depth: usize) -> Fallible<()> {
        loop {
            cursor.skip_while(is_blank);
            let start = cursor.at;
            let mut needs_space = false;
            match cursor.rest() {
                [] | [b'\n', ..] => return Ok(()),
                [b'/', b'/' | b'*', ..] => {
                    self.skip_blanks(cursor)?;
                    continue;
                }
                [b'"', ..] => self.skip_string(cursor)?,
                [b'[', b'{', rest @ ..] => match memchr_iter(b']', rest).find(|&at| rest[..at].ends_with(b"}")) {
                    Some(at) => cursor.at += at + 3,
                    None => return Err(self.error(cursor, start..start + 2, "this code block has no `}]`")),
                },
                [b'[', ..] | [b'-', ..=b'/' | b':'.., ..] => (cursor.at, needs_space) = (start + 1, true),
                [first, ..] if is_word(*first) || matches!(first, b'$' | b'!' | b'-' | b'+') => {
                    cursor.at += 1;
                    cursor.skip_while(is_word);
                    if &cursor.text.as_bytes()[start..cursor.at] == b"include" {
                        self.list_include(start, cursor);
                        self.include(cursor, depth)?;
                        continue;
                    }
                    needs_space = true;
                }
                _ => cursor.at = cursor.text.ceil_char_boundary(start + 1),
            }
            self.list(TokenKind::Code, start, cursor);
            self.sources.map(self.out.len(), cursor.file, start);
            self.out.push_str(&cursor.text[start..cursor.at]);
            if needs_space {
                self.out.push(' ');
            }
        }
    }

    fn skip_string(&mut self, cursor: &mut Cursor) -> Fallible<()> {
        let start = cursor.at;
        cursor.at += 1;
        loop {
            cursor.skip_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n' | b'\r'));
            match cursor.rest() {
                [b'"', ..] => break,
                [] | [b'\n' | b'\r', ..] | [b'\\'] | [b'\\', b'\n', ..] => {
                    return Err(self.error(cursor, start..cursor.at, "this string is not closed on its line"));
                }
                [b'\\', b'\\' | b'\'' | b'"' | b't' | b'n', ..] => cursor.at += 2,
                _ => {
                    let error = self.error(cursor, cursor.at..cursor.at + 2, "unknown escape in a string");
                    return Err(error.help(r#"the escapes are `\\`, `\'`, `\"`, `\t` and `\n`"#));
                }
            }
        }
        cursor.at += 1;
        Ok(())
    }

    fn obey(&mut self, cursor: &mut Cursor, directive: &str) -> Fallible<()> {
        let place = cursor.at..cursor.at + directive.len();
        cursor.at = place.end;
        match (directive, cursor.open.last_mut()) {
            ("#else" | "#endif", None) => {
                return Err(self.error(cursor, place, format!("`{directive}` without `#ifdef` or `#ifndef`")));
            }
            ("#else", Some(Conditional { has_else: true, .. })) => {
                return Err(self.error(cursor, place, "this conditional has an `#else` already"));
            }
            ("#else", Some(open)) => (open.has_else, open.holds) = (true, !open.holds),
            ("#endif", _) => drop(cursor.open.pop()),
            ("#define", _) => {
                if !cursor.is_live() {
                    self.skip_line(place.start, cursor);
                    return Ok(());
                }
                let name = self.macro_name(cursor, directive)?;
                self.macros.insert(name.to_owned());
            }
            _ => {
                let name = self.macro_name(cursor, directive)?;
                let holds = self.macros.contains(name) == (directive == "#ifdef");
                let outer_is_live = cursor.is_live();
                cursor.open.push(Conditional { directive: place.clone(), outer_is_live, holds, has_else: false });
            }
        }
        self.list(TokenKind::Verbatim, place.start, cursor);
        self.skip_blanks(cursor)?;
        match cursor.rest() {
            [] | [b'\n', ..] => Ok(()),
            _ => Err(self.error(cursor, cursor.at..cursor.at + 1, format!("only a comment may follow `{directive}`"))),
        }
    }

    fn macro_name<'t>(&mut self, cursor: &mut Cursor<'t>, directive: &str) -> Fallible<&'t str> {
        cursor.skip_while(is_blank);
        let start = cursor.at;
        let name = cursor.word();
        if !is_macro_name(name) {
            return Err(self.error(cursor, start..cursor.at, format!("expected a macro name after `{directive}`")));
        }
        Ok(name)
    }

    /// Where the grammar needs something of a file that is not read, a statement or a name stands in for it.
    fn list_include(&mut self, start: usize, cursor: &Cursor) {
        let Some(tokens) = &self.tokens else { return };
        let before = tokens.iter().rfind(|token| token.kind == TokenKind::Code);
        let stand_in = match before.map(|token| &cursor.text[token.source.clone()]) {
            Some("in" | "then" | "else") => "def ;",
            None | Some(";" | "{" | "}") => return self.list(TokenKind::Include, start, cursor),
            Some(_) => "included ",
        };
        self.list(TokenKind::Code, start, cursor);
        self.sources.map(self.out.len(), cursor.file, start);
        self.out.push_str(stand_in);
    }

    fn include(&mut self, cursor: &mut Cursor, depth: usize) -> Fallible<()> {
        self.skip_blanks(cursor)?;
        while cursor.rest().starts_with(b"\n") {
            cursor.at += 1;
            self.skip_blanks(cursor)?;
        }
        let start = cursor.at;
        if !cursor.rest().starts_with(b"\"") {
            return Err(self.error(cursor, start..start + 1, "expected a file name in quotes after `include`"));
        }
        self.skip_string(cursor)?;
        if self.tokens.is_some() {
            self.list(TokenKind::Include, start, cursor);
            return Ok(());
        }
        let name = super::parser::unescape(&cursor.text[start + 1..cursor.at - 1]);
        self.includes += 1;
        let found = self.check_limits(depth).and_then(|()| self.find(&name, cursor.file));
        let file = found.map_err(|error| error.primary(self.span(cursor.file, start..cursor.at), ""))?;
        self.expand(file, depth + 1)
    }

    fn check_limits(&self, depth: usize) -> Fallible<()> {
        if depth == limits::INCLUDE_DEPTH {
            let error = Diagnostic::new(format!("includes are nested more than {} deep", limits::INCLUDE_DEPTH));
            return Err(error.help("files that include each other need a guard: `#ifndef NAME`, `#define NAME`"));
        }
        if self.includes > limits::INCLUDES || self.scanned > limits::SOURCE_BYTES {
            let (count, size) = (limits::INCLUDES, limits::SOURCE_BYTES >> 20);
            return Err(Diagnostic::new(format!("more than {count} files or {size} MiB are included")));
        }
        Ok(())
    }

    /// Looks on disk, then among the embedded files.
    fn find(&mut self, name: &str, includer: usize) -> Fallible<usize> {
        let on_disk = self.files.locate(name, &self.sources.files[includer].path);
        let files = &mut self.sources.files;
        let is_same = |file: &SourceFile| match &on_disk {
            Some(path) => file.on_disk && file.path.as_os_str() == path.as_os_str(),
            None => !file.on_disk && file.path.as_os_str() == name,
        };
        if let Some(known) = files.iter().position(is_same) {
            return Ok(known);
        }
        let embedded = self.environment.embedded.iter().find(|(embedded, _)| embedded == name);
        files.push(match (on_disk, embedded) {
            (Some(path), _) => self
                .files
                .open(&path)
                .map_err(|reason| Diagnostic::new(format!("cannot read `{}`: {reason}", path.display())))?,
            (None, Some((_, text))) => SourceFile::new(name.into(), text, false),
            (None, None) => {
                let error = Diagnostic::new(format!("cannot find `{name}`"));
                return Err(
                    match files[includer].path.ancestors().skip(1).find(|folder| folder.join(name).is_file()) {
                        Some(folder) => error.help(format!("add the include directory `{}`", folder.display())),
                        None => {
                            error.note("includes are looked for in the working directory and the include directories")
                        }
                    },
                );
            }
        });
        Ok(files.len() - 1)
    }

    fn error(&mut self, cursor: &Cursor, range: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::at(self.span(cursor.file, range), message)
    }

    /// Gives a span to text that is never copied, by padding the output, which an error makes useless anyway.
    fn span(&mut self, file: usize, range: Range<usize>) -> Span {
        let start = self.out.len();
        self.sources.map(start, file, range.start);
        self.out.extend(std::iter::repeat_n(' ', range.len().max(1)));
        Span::new(start..self.out.len())
    }
}
