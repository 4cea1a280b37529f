//! The protocol's messages, URIs and positions.

use std::io::{self, BufRead, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use lsp_server::ErrorCode;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

use crate::source::SourceFile;

pub(super) type Answer = Result<Value, Refusal>;

pub(super) struct Refusal(pub ErrorCode, pub String);

impl Refusal {
    pub fn failed(message: impl Into<String>) -> Refusal {
        Refusal(ErrorCode::RequestFailed, message.into())
    }

    pub fn lacks(what: &str) -> Refusal {
        Refusal(ErrorCode::InvalidParams, format!("expected {what}"))
    }
}

/// The body of the next message. Unlike lsp-server's reader, this finds its way back after a damaged header, and does
/// not allocate whatever length one claims.
pub(super) fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    const LONGEST: u64 = 1 << 30;
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse().ok().filter(|&length| length <= LONGEST);
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body)?;
            return Ok(Some(body));
        }
    }
}

/// lsp-server has no response without an id.
pub(super) fn refuse_malformed(output: &mut impl Write, body: &[u8], why: &serde_json::Error) -> io::Result<()> {
    let (code, id) = match serde_json::from_slice::<Value>(body) {
        Ok(message) => (ErrorCode::InvalidRequest, message["id"].clone()),
        Err(_) => (ErrorCode::ParseError, Value::Null),
    };
    let error = json!({ "code": code as i32, "message": why.to_string() });
    let response = json!({ "jsonrpc": "2.0", "id": id, "error": error }).to_string();
    write!(output, "Content-Length: {}\r\n\r\n{response}", response.len())?;
    output.flush()
}

pub(super) fn string<'a>(params: &'a Value, pointer: &str) -> Result<&'a str, Refusal> {
    params.pointer(pointer).and_then(Value::as_str).ok_or_else(|| Refusal::lacks(&format!("a string at `{pointer}`")))
}

pub(super) fn document(params: &Value) -> Result<PathBuf, Refusal> {
    string(params, "/textDocument/uri").map(path_of)
}

/// A buffer that is no file goes by its URI.
pub(super) fn path_of(uri: &str) -> PathBuf {
    let Some(path) = uri.strip_prefix("file://") else { return uri.into() };
    let path = percent_decode_str(path.trim_start_matches("localhost")).decode_utf8_lossy();
    canonical(Path::new(if cfg!(windows) { path.trim_start_matches('/') } else { &path }))
}

pub(super) fn uri_of(path: &Path) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
    let mut path = path.to_string_lossy().into_owned();
    if cfg!(windows) {
        path = format!("/{}", path.trim_start_matches(r"\\?\").replace('\\', "/"));
    }
    format!("file://{}", utf8_percent_encode(&path, ESCAPED))
}

/// The one path by which a file is known, though it may not have been saved yet.
pub(super) fn canonical(path: &Path) -> PathBuf {
    let in_its_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_its_folder).unwrap_or_else(|| path.to_owned())
}

/// Columns count UTF-16 units.
pub(super) fn position(file: &SourceFile, offset: usize) -> Value {
    let offset = file.text.floor_char_boundary(offset);
    let (line, start) = file.line(offset);
    json!({ "line": line - 1, "character": file.text[start..offset].encode_utf16().count() })
}

pub(super) fn range(file: &SourceFile, range: &Range<usize>) -> Value {
    json!({ "start": position(file, range.start), "end": position(file, range.end) })
}

/// A position past the end of its line, or of the file, is at that end.
pub(super) fn offset(text: &str, position: &Value) -> Result<usize, Refusal> {
    let number =
        |name: &str| position[name].as_u64().ok_or_else(|| Refusal::lacks(&format!("the `{name}` of a position")));
    let line = usize::try_from(number("line")?).unwrap_or(usize::MAX);
    let mut units = number("character")?;
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let before = text[start..].chars().take_while(|&c| {
        units.checked_sub(c.len_utf16() as u64).inspect(|&left| units = left).is_some() && !matches!(c, '\r' | '\n')
    });
    Ok(start + before.map(char::len_utf8).sum::<usize>())
}

/// `text` after some changes, each of a range or of the whole.
pub(super) fn changed(text: &str, changes: &[Value]) -> Result<String, Refusal> {
    let mut text = text.to_owned();
    for change in changes {
        let [start, end] = match &change["range"] {
            Value::Null => [0, text.len()],
            range => [offset(&text, &range["start"])?, offset(&text, &range["end"])?],
        };
        text.replace_range(start..end.max(start), string(change, "/text")?);
    }
    Ok(text)
}

pub(super) fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The word that `offset` is in or next to, with its `!` if it is an operator.
pub(super) fn word_at(text: &str, offset: usize) -> Range<usize> {
    let before = text[..offset].trim_end_matches(is_word);
    let start = before.strip_suffix('!').unwrap_or(before).len();
    let after = &text[offset..];
    let after = after.strip_prefix('!').filter(|_| start == offset).unwrap_or(after);
    start..text.len() - after.trim_start_matches(is_word).len()
}

/// Whether the letters of `query` stand in `name` in this order, in either case.
pub(super) fn matches_query(name: &str, query: &str) -> bool {
    let mut letters = name.chars();
    query.chars().all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(&wanted)))
}
