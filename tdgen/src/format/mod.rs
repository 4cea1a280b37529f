//! The formatter. It changes only the blanks between tokens, and adds line breaks but never removes one.
//!
//! TableGen is mostly tables, whose rows and columns are the author's. So the formatter sets indentation and spacing
//! (`indent`, `spacing`), leaves alone what is lined up with its neighbours (`tables`), and breaks a line only if it is
//! too long (`breaks`). `document` gives each token its place in the grammar, and `layout` its place on the page.

mod breaks;
mod document;
mod indent;
mod layout;
mod spacing;
mod tables;

use std::path::Path;

use crate::Error;
use crate::source::SourceFile;
use crate::syntax::Outline;
use document::Document;
use layout::Layout;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Moving one line may take another out of a table, so passes are repeated until one changes nothing.
const MOST_PASSES: usize = 16;

/// Formats one file, which messages will call `name`. The files that it includes are not read.
///
/// Its encoding, its byte order mark and its kind of line ending stay as they are.
///
/// ```
/// let formatted = tdgen::format("a.td", b"def A:B<1,2>{\nint x=1;}")?;
/// assert_eq!(formatted, b"def A : B<1, 2> {\n  int x = 1;\n}\n");
/// # Ok::<(), tdgen::Error>(())
/// ```
pub fn format(name: impl AsRef<Path>, source: &[u8]) -> Result<Vec<u8>, Error> {
    let name = name.as_ref();
    let body = source.strip_prefix(BYTE_ORDER_MARK).unwrap_or(source);
    let mut file = SourceFile::read(name, body, false).map_err(|why| Error::unreadable(name, &why))?;
    let is_utf8 = str::from_utf8(body).is_ok();
    if !is_utf8 {
        // With one character for each byte, every byte can be written back as it was.
        file = SourceFile::new(name.to_owned(), &body.iter().copied().map(char::from).collect::<String>(), false);
    }
    let mut text = format_file(file)?;
    if body.split_inclusive(|&byte| byte == b'\n').next().is_some_and(|line| line.ends_with(b"\r\n")) {
        text = text.replace('\n', "\r\n");
    }
    let mut formatted = source[..source.len() - body.len()].to_vec();
    if is_utf8 {
        formatted.extend(text.bytes());
    } else {
        formatted.extend(text.chars().map(|latin1| latin1 as u8));
    }
    Ok(formatted)
}

fn format_file(file: SourceFile) -> Result<String, Error> {
    let path = file.path.clone();
    let mut outline = Outline::parse(file)?;
    for _ in 0..MOST_PASSES {
        let text = Layout::new(&Document::new(&outline)).print();
        if text == *outline.text {
            return Ok(text);
        }
        match Outline::parse(SourceFile::new(path.clone(), &text, false)) {
            Ok(next) if next.spellings().eq(outline.spellings()) => outline = next,
            _ => break,
        }
    }
    Err(Error::plain(format_args!("tdgen cannot format `{}` safely, which is a bug in tdgen", path.display())))
}
