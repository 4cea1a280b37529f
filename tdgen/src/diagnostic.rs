//! Messages about a description, drawn in rustc's manner.
//!
//! A [`Diagnostic`] holds spans and is cheap to build and extend. An [`Error`] is one rendered against its sources,
//! so it borrows nothing and can outlive them.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use crate::source::{Position, Sources, Span};

/// A result inside the crate, before its error is rendered.
pub(crate) type Fallible<T> = Result<T, Diagnostic>;

/// A message with labelled places in the source. [`Records::error`](crate::Records::error) renders it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    level: Level<'static>,
    message: String,
    labels: Vec<Label>,
    /// The way that led here, innermost first; each step is drawn with its own position.
    trail: Vec<(Span, String)>,
    /// The last character of the construct around the fault, which is shown if it is on another line.
    end: Option<(Span, String)>,
    footers: Vec<(Level<'static>, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Label {
    kind: AnnotationKind,
    span: Span,
    text: String,
}

/// How many steps are shown at each end of a long trail.
const TRAIL_ENDS: usize = 8;

impl Diagnostic {
    /// An error that says `message`.
    pub fn new(message: impl Into<String>) -> Diagnostic {
        let (labels, trail, end, footers) = Default::default();
        Diagnostic(Box::new(Parts { level: Level::ERROR, message: message.into(), labels, trail, end, footers }))
    }

    /// Underlines the place at fault with `^^^`. The label may be empty.
    pub fn primary(self, span: Span, label: impl Into<String>) -> Diagnostic {
        self.label(AnnotationKind::Primary, span, label.into())
    }

    /// Underlines a related place with `---`.
    pub fn secondary(self, span: Span, label: impl Into<String>) -> Diagnostic {
        self.label(AnnotationKind::Context, span, label.into())
    }

    /// Adds a line that offers a way out.
    pub fn help(mut self, text: impl Into<String>) -> Diagnostic {
        self.0.footers.push((Level::HELP, text.into()));
        self
    }

    /// Adds a line of background.
    pub fn note(mut self, text: impl Into<String>) -> Diagnostic {
        self.0.footers.push((Level::NOTE, text.into()));
        self
    }

    /// Adds a note with a position of its own: one step of the way that led to the fault.
    pub fn note_at(mut self, span: Span, text: impl Into<String>) -> Diagnostic {
        let trail = &mut self.0.trail;
        if trail.last().is_none_or(|(last, _)| *last != span) {
            if trail.len() == 2 * TRAIL_ENDS {
                trail.remove(TRAIL_ENDS);
            }
            trail.push((span, text.into()));
        }
        self
    }

    pub(crate) fn at(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).primary(span, "")
    }

    pub(crate) fn with_level(mut self, level: Level<'static>) -> Diagnostic {
        self.0.level = level;
        self
    }

    /// Points at `span` unless the diagnostic has a place already.
    pub(crate) fn or_at(self, span: Span) -> Diagnostic {
        if self.0.labels.is_empty() { self.primary(span, "") } else { self }
    }

    /// Says that the fault arose during `doing`: as its place if it has none yet, else as a step of the trail.
    pub(crate) fn during(self, span: Span, doing: impl Into<String>) -> Diagnostic {
        match self.0.labels.first() {
            None => self.primary(span, doing),
            Some(label) if label.span == span => self,
            Some(_) => self.note_at(span, doing),
        }
    }

    /// Says that the fault lies in the `construct` at `span`, unless a construct within that one was named.
    pub(crate) fn inside(mut self, span: Span, construct: &str) -> Diagnostic {
        self.0.end.get_or_insert_with(|| {
            (Span { start: span.end - 1, ..span }, format!("in the {construct} that ends here"))
        });
        self
    }

    /// Offers the candidate that is nearest to the unknown `name`, if any is near.
    pub(crate) fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Diagnostic {
        let reach = name.len().div_ceil(3).min(4);
        let near = candidates.into_iter().filter(|other| *other != name && other.len().abs_diff(name.len()) <= reach);
        match near.map(|other| (edit_distance(name, other), other)).min() {
            Some((distance, best)) if distance <= reach && distance < name.len() => {
                self.help(format!("did you mean `{best}`?"))
            }
            _ => self,
        }
    }

    /// The places that it points at, those of its trail last.
    pub(crate) fn spans(&self) -> impl Iterator<Item = Span> {
        self.0.labels.iter().map(|label| label.span).chain(self.0.trail.iter().map(|&(span, _)| span))
    }

    fn label(mut self, kind: AnnotationKind, span: Span, text: String) -> Diagnostic {
        self.0.labels.push(Label { kind, span, text });
        self
    }

    pub(crate) fn render(&self, sources: &Sources) -> String {
        let Parts { level, message, labels, trail, end, footers } = &*self.0;
        let line = |span| sources.position(span).line;
        let end = end.iter().filter(|(end, _)| labels.iter().all(|label| line(label.span) != line(*end)));
        let mut labels: Vec<_> = labels.iter().map(|label| (label, sources.locate(label.span))).collect();
        let lead = labels.iter().find(|(label, _)| label.kind == AnnotationKind::Primary).map(|(_, (file, _))| *file);
        labels.sort_by_key(|(_, (file, _))| (Some(*file) != lead, *file));

        let mut main = Group::with_title(level.clone().primary_title(message));
        for same_file in labels.chunk_by(|(_, (a, _)), (_, (b, _))| a == b) {
            let marks = same_file.iter().map(|(label, (_, range))| (label.kind, range.clone(), label.text.as_str()));
            main = main.element(snippet(sources, same_file[0].1.0, marks.collect()));
        }
        let mut groups = vec![main.elements(footers.iter().map(|(level, text)| level.clone().message(text)))];
        for (span, text) in end.chain(trail) {
            let (file, range) = sources.locate(*span);
            let place = snippet(sources, file, vec![(AnnotationKind::Primary, range, "")]);
            groups.push(Level::NOTE.secondary_title(text).element(place));
        }
        Renderer::plain().render(&groups)
    }
}

/// What an editor shows, which draws the source itself.
#[cfg(feature = "lsp")]
impl Diagnostic {
    pub(crate) fn level(&self) -> &Level<'static> {
        &self.0.level
    }

    /// The message, with its help and its notes.
    pub(crate) fn words(&self) -> String {
        let footers = self.0.footers.iter().map(|(_, text)| text.as_str());
        std::iter::once(self.0.message.as_str()).chain(footers).collect::<Vec<_>>().join("\n")
    }

    /// Each place with what is said of it, the one at fault first.
    pub(crate) fn places(&self) -> Vec<(Span, &str)> {
        let mut labels: Vec<&Label> = self.0.labels.iter().collect();
        labels.sort_by_key(|label| label.kind != AnnotationKind::Primary);
        let trail = self.0.trail.iter().map(|(span, text)| (*span, text.as_str()));
        labels.into_iter().map(|label| (label.span, label.text.as_str())).chain(trail).collect()
    }

    /// The place that is read last, of those on the way to the fault.
    pub(crate) fn outermost_step(&self) -> Option<Span> {
        self.0.trail.iter().map(|&(span, _)| span).max()
    }
}

/// The lines of `file` that `marks` touch, so that drawing does not scan the rest.
fn snippet<'a>(
    sources: &'a Sources,
    file: usize,
    marks: Vec<(AnnotationKind, Range<usize>, &'a str)>,
) -> Snippet<'a, Annotation<'a>> {
    let file = &sources.files[file];
    let (line, start) = file.line(marks.iter().map(|(_, range, _)| range.start).min().unwrap_or(0));
    let last = marks.iter().map(|(_, range, _)| range.end).max().unwrap_or(start);
    let end = file.text[last..].find('\n').map_or(file.text.len(), |length| last + length);
    let annotations = marks.into_iter().map(|(kind, range, text)| {
        kind.span(range.start - start..range.end - start).label(Some(text).filter(|text| !text.is_empty()))
    });
    Snippet::source(&file.text[start..end]).line_start(line).path(file.path.to_string_lossy()).annotations(annotations)
}

/// Insertions, deletions, changes and swaps of neighbours between the starts of two names; case is ignored.
fn edit_distance(a: &str, b: &str) -> usize {
    let [a, b]: [Vec<u8>; 2] = [a, b].map(|name| name.bytes().take(64).map(|byte| byte.to_ascii_lowercase()).collect());
    let width = b.len() + 1;
    let mut cost = vec![0; (a.len() + 1) * width];
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            let here = i * width + j;
            cost[here] = i.max(j);
            if i > 0 && j > 0 {
                let change = cost[here - width - 1] + usize::from(a[i - 1] != b[j - 1]);
                cost[here] = change.min(cost[here - width] + 1).min(cost[here - 1] + 1);
            }
            if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                cost[here] = cost[here].min(cost[here - 2 * width - 2] + 1);
            }
        }
    }
    cost[cost.len() - 1]
}

/// A rendered error. `Display` and `Debug` both give its text, so `?` in a `main` prints it readably.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Rendered>);

#[derive(Clone, PartialEq, Eq)]
struct Rendered {
    text: String,
    /// The file, the line and the column.
    place: Option<(PathBuf, usize, usize)>,
    fault: Diagnostic,
}

impl Error {
    /// What is wrong, without the place and the lines of source.
    pub fn message(&self) -> &str {
        &self.0.fault.0.message
    }

    #[cfg(feature = "lsp")]
    pub(crate) fn diagnostic(&self) -> &Diagnostic {
        &self.0.fault
    }

    /// The place at fault, if it is in a description.
    pub fn position(&self) -> Option<Position<'_>> {
        self.0.place.as_ref().map(|&(ref file, line, column)| Position { file, line, column })
    }

    /// An error that has no place in a description.
    pub(crate) fn plain(message: impl fmt::Display) -> Error {
        let fault = Diagnostic::new(message.to_string());
        Error(Box::new(Rendered { text: format!("error: {message}"), place: None, fault }))
    }

    pub(crate) fn unreadable(path: &Path, why: &std::io::Error) -> Error {
        Error::plain(format_args!("cannot read `{}`: {why}", path.display()))
    }

    /// Its text starts with the `earlier` messages.
    pub(crate) fn new(earlier: &[Diagnostic], fault: &Diagnostic, sources: &Sources) -> Error {
        let texts: Vec<_> = earlier.iter().chain([fault]).map(|diagnostic| diagnostic.render(sources)).collect();
        let lead = fault.0.labels.iter().find(|label| label.kind == AnnotationKind::Primary);
        let place = lead.map(|label| sources.position(label.span)).map(|at| (at.file.to_owned(), at.line, at.column));
        Error(Box::new(Rendered { text: texts.join("\n"), place, fault: fault.clone() }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.text)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.text)
    }
}

impl std::error::Error for Error {}
