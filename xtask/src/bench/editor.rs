//! The language server's time from an edit to its diagnostics, beside one run of tdgen on the same description.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use super::tablegen::ROOTS;
use crate::conformance::tablegen;
use crate::tools;

const ROUNDS: usize = 9;

pub(super) fn run() -> Result<()> {
    let tdgen = tools::release_binary("tdgen", "tdgen")?;
    let include = tools::llvm_include_dir()?;
    println!("Time on the clock; median of {ROUNDS} edits, and of as many runs of `tdgen --null-backend`");
    println!("{:<36} {:>10} {:>10} {:>7}", "", "edit", "one run", "ratio");
    let project = tools::project_root();
    compare(&tdgen, project, "defs/ptx/intrinsics/mma.td", &ptx_defs::ptx_root())?;
    ROOTS.iter().try_for_each(|root| compare(&tdgen, &include, root, &include.join(root)))
}

fn compare(tdgen: &Path, workspace: &Path, edited: &str, root: &Path) -> Result<()> {
    let path = workspace.join(edited);
    let text = std::fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let uri = format!("file://{}", path.display());
    let mut server = Server::start(tdgen, workspace)?;
    server.diagnose("textDocument/didOpen", json!({ "textDocument": { "uri": uri, "version": 0, "text": text } }))?;

    let (mut edits, mut runs) = (Vec::new(), Vec::new());
    for version in 1..=ROUNDS {
        let changes = [json!({ "text": format!("{text}\ndefvar edited = {version};\n") })];
        let params = json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": changes });
        edits.push(timed(|| server.diagnose("textDocument/didChange", params))?);
        runs.push(timed(|| tools::run(tablegen(tdgen, workspace, root).arg("--null-backend").stderr(Stdio::null())))?);
    }
    server.stop()?;
    let [edit, run] = [edits, runs].map(|mut times| *times.select_nth_unstable(ROUNDS / 2).1);
    println!("{edited:<36} {:>7} ms {:>7} ms {:>6.2}x", edit.as_millis(), run.as_millis(), edit.div_duration_f64(run));
    Ok(())
}

fn timed(work: impl FnOnce() -> Result<()>) -> Result<Duration> {
    let start = Instant::now();
    work().map(|()| start.elapsed())
}

struct Server {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Server {
    fn start(tdgen: &Path, workspace: &Path) -> Result<Server> {
        let mut process = Command::new(tdgen).arg("--lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(process.stdout.take().context("the server has no output")?);
        let mut server = Server { process, output };
        let params = json!({ "rootUri": format!("file://{}", workspace.display()), "capabilities": {} });
        server.send(Request::new(0.into(), "initialize".into(), params))?;
        Ok(server)
    }

    fn send(&mut self, message: impl Into<Message>) -> Result<()> {
        Ok(message.into().write(self.process.stdin.as_mut().context("the server has no input")?)?)
    }

    /// Sends a text and waits for its diagnostics. An error would have cut the evaluation short, so there may be none.
    fn diagnose(&mut self, method: &str, params: Value) -> Result<()> {
        let version = params["textDocument"]["version"].clone();
        self.send(Notification { method: method.into(), params })?;
        loop {
            let message = Message::read(&mut self.output)?.context("the server has ended")?;
            let Message::Notification(Notification { params, .. }) = message else { continue };
            let error = params["diagnostics"].as_array().into_iter().flatten().find(|it| it["severity"] == 1);
            ensure!(error.is_none(), "the server reports an error: {params}");
            if params["version"] == version {
                return Ok(());
            }
        }
    }

    fn stop(mut self) -> Result<()> {
        self.send(Request::new(1.into(), "shutdown".into(), Value::Null))?;
        ensure!(self.process.wait()?.success(), "the server fails");
        Ok(())
    }
}
