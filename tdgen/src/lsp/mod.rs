//! The language server.
//!
//! `workspace` finds the root of each open file, and `analysis` evaluates it anew after each edit: that is fast enough
//! to need nothing incremental. `session` keeps the last analysis that succeeded, and `drift` carries positions between
//! its text and the editor's. The other modules each answer some requests.
//!
//! Invariant: only `exit` and the end of the input stop the server.

mod analysis;
mod completion;
mod cursor;
mod diagnostics;
mod drift;
mod hover;
mod instructions;
mod navigation;
mod operators;
mod protocol;
mod rename;
mod repair;
mod session;
mod settings;
mod symbols;
mod workspace;

use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use crate::{Loader, limits};
use protocol::{Answer, Refusal};
use session::Session;

/// Serves one editor over the Language Server Protocol, and says whether it asked for a shutdown before it left.
///
/// The include directories, macros and embedded files of `loader` apply to every description.
pub fn serve_lsp(loader: &Loader, input: impl Read + Send + 'static, mut output: impl Write) -> io::Result<bool> {
    // Reading ahead lets a burst of edits cost one evaluation.
    let (sender, messages) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = BufReader::new(input);
        while let Ok(Some(body)) = protocol::read_body(&mut input)
            && sender.send(body).is_ok()
        {}
    });
    let mut server = Server { loader, session: None, is_shut_down: false, output: &mut output };
    limits::with_stack(|| {
        while let Ok(first) = messages.recv() {
            for body in std::iter::once(first).chain(messages.try_iter()) {
                match serde_json::from_slice(&body) {
                    Ok(Message::Notification(notification)) if notification.method == "exit" => return Ok(()),
                    Ok(Message::Notification(notification)) => server.notice(notification)?,
                    Ok(Message::Request(request)) => server.answer(request)?,
                    Ok(Message::Response(_)) => {}
                    Err(why) => protocol::refuse_malformed(&mut server.output, &body, &why)?,
                }
            }
            server.publish()?;
        }
        io::Result::Ok(())
    })?;
    Ok(server.is_shut_down)
}

struct Server<'a> {
    loader: &'a Loader,
    session: Option<Session>,
    is_shut_down: bool,
    output: &'a mut dyn Write,
}

impl Server<'_> {
    fn send(&mut self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut self.output)
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        let answer = match (&mut self.session, method.as_str()) {
            _ if self.is_shut_down => Err(Refusal(ErrorCode::InvalidRequest, "the server is shut down".into())),
            (None, "initialize") => {
                self.session = Some(Session::new(self.loader, &params));
                Ok(introduction())
            }
            (None, _) => Err(Refusal(ErrorCode::ServerNotInitialized, "`initialize` comes first".into())),
            (Some(_), "shutdown") => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            (Some(session), method) => dispatch(session, method, &params),
        };
        self.send(match answer {
            Ok(result) => Response::new_ok(id, result),
            Err(Refusal(code, message)) => Response::new_err(id, code as i32, message),
        })
    }

    fn notice(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        let Some(session) = &mut self.session else { return Ok(()) };
        let outcome = match method.as_str() {
            "initialized" if session.can_watch_files => return self.watch_files(),
            "textDocument/didOpen" | "textDocument/didChange" => session.edit(&params),
            "textDocument/didClose" => session.close(&params),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                session.reread(&params);
                Ok(())
            }
            "workspace/didChangeConfiguration" => {
                session.configure(&params["settings"]);
                Ok(())
            }
            _ => Ok(()),
        };
        if let Err(Refusal(_, message)) = outcome {
            session.workspace.complaints.push(format!("{method}: {message}"));
        }
        Ok(())
    }

    fn watch_files(&mut self) -> io::Result<()> {
        let watchers =
            [json!({ "globPattern": "**/*.td" }), json!({ "globPattern": "**/tablegen_compile_commands.yml" })];
        let registration = json!({
            "id": "files",
            "method": "workspace/didChangeWatchedFiles",
            "registerOptions": { "watchers": watchers },
        });
        self.send(Request::new(
            0.into(),
            "client/registerCapability".into(),
            json!({ "registrations": [registration] }),
        ))
    }

    fn publish(&mut self) -> io::Result<()> {
        let Some(session) = self.session.as_mut().filter(|_| !self.is_shut_down) else { return Ok(()) };
        session.refresh();
        let complaints = std::mem::take(&mut session.workspace.complaints);
        for params in session.changed_diagnostics() {
            self.send(Notification::new("textDocument/publishDiagnostics".into(), params))?;
        }
        complaints.into_iter().try_for_each(|message| {
            self.send(Notification::new("window/showMessage".into(), json!({ "type": 2, "message": message })))
        })
    }
}

fn dispatch(session: &mut Session, method: &str, params: &Value) -> Answer {
    match method {
        "textDocument/completion" => completion::complete(session, params),
        "textDocument/signatureHelp" => completion::signature(session, params),
        "textDocument/hover" => hover::hover(session, params),
        "textDocument/definition" => navigation::definition(session, params),
        "textDocument/references" => navigation::references(session, params),
        "textDocument/prepareRename" => rename::prepare(session, params),
        "textDocument/rename" => rename::rename(session, params),
        "textDocument/documentSymbol" => symbols::of_document(session, params),
        "workspace/symbol" => symbols::of_workspace(session, params),
        "textDocument/formatting" => format(session, params),
        _ => Err(Refusal(ErrorCode::MethodNotFound, format!("tdgen does not answer `{method}`"))),
    }
}

fn introduction() -> Value {
    const WHOLE_TEXT: u8 = 1;
    json!({
        "serverInfo": { "name": "tdgen", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT, "save": true },
            "completionProvider": { "triggerCharacters": ["!", "."] },
            "signatureHelpProvider": { "triggerCharacters": ["<", "(", ","] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": { "prepareProvider": true },
            "documentSymbolProvider": true,
            "workspaceSymbolProvider": true,
            "documentFormattingProvider": true,
        },
    })
}

fn format(session: &Session, params: &Value) -> Answer {
    let path = protocol::document(params)?;
    let buffer = session.workspace.buffers.get(&path).ok_or_else(|| Refusal::failed("the file is not open"))?;
    let formatted = crate::format(&path, buffer.text.as_bytes()).map_err(|error| Refusal::failed(error.to_string()))?;
    let formatted = String::from_utf8_lossy(&formatted);
    // Small edits leave the editor's cursor and marks where they are.
    let lines: Vec<&str> = formatted.split_inclusive('\n').collect();
    let old_lines: Vec<&str> = buffer.text.split_inclusive('\n').collect();
    let start_of = |line: usize| {
        let is_past_the_end = line == old_lines.len();
        if is_past_the_end {
            protocol::position(&buffer.file, buffer.file.text.len())
        } else {
            json!({ "line": line, "character": 0 })
        }
    };
    let edits = drift::changed_lines(&old_lines, &lines).into_iter().map(|(old, new)| {
        json!({ "range": { "start": start_of(old.start), "end": start_of(old.end) }, "newText": lines[new].concat() })
    });
    Ok(edits.collect())
}
