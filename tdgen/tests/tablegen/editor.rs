//! A stand-in for an editor, which runs `tdgen --lsp` in a folder of its own.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

pub struct Editor {
    pub server: Child,
    output: BufReader<ChildStdout>,
    pub root: PathBuf,
    _folder: tempfile::TempDir,
    texts: BTreeMap<String, String>,
    diagnostics: BTreeMap<String, Value>,
    count: u64,
}

impl Editor {
    pub fn new(files: &[(&str, &str)]) -> Editor {
        Editor::with_settings(files, Value::Null)
    }

    /// The workspace is the folder `my project`; a file may lie beside it, as `../name`.
    pub fn with_settings(files: &[(&str, &str)], settings: Value) -> Editor {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap().join("my project");
        fs::create_dir(&root).unwrap();
        for (name, text) in files {
            fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
            fs::write(root.join(name), text.replace("ROOT", root.to_str().unwrap())).unwrap();
        }
        let mut command = Command::new(env!("CARGO_BIN_EXE_tdgen"));
        command.arg("--lsp").env("TMPDIR", folder.path());
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let texts = files.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect();
        let mut editor =
            Editor { server, output, root, _folder: folder, texts, diagnostics: BTreeMap::new(), count: 0 };
        let params = json!({ "rootUri": editor.uri(""), "capabilities": {}, "initializationOptions": settings });
        assert_eq!(editor.request("initialize", params).unwrap()["serverInfo"]["name"], "tdgen");
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        format!("file://{}", self.root.join(name).display()).replace(' ', "%20")
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    pub fn receive(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(self.output.read_line(&mut header).unwrap(), 0, "the server has ended");
        }
        let mut body = vec![0; header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        let message: Value = serde_json::from_slice(&body).unwrap();
        if message["method"] == "textDocument/publishDiagnostics" {
            let params = &message["params"];
            self.diagnostics.insert(params["uri"].as_str().unwrap().to_owned(), params["diagnostics"].clone());
        }
        message
    }

    /// The result, or the message of the error.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.count += 1;
        self.send(&json!({ "jsonrpc": "2.0", "id": self.count, "method": method, "params": params }).to_string());
        loop {
            let message = self.receive();
            if message["id"] == self.count {
                return message.get("result").cloned().ok_or_else(|| message["error"]["message"].to_string());
            }
        }
    }

    pub fn open(&mut self, name: &str) {
        self.count += 1;
        let document = json!({ "uri": self.uri(name), "version": self.count, "text": self.texts[name] });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        self.await_diagnostics();
    }

    /// Changes a buffer without saving it.
    pub fn change(&mut self, name: &str, text: &str) {
        self.count += 1;
        self.texts.insert(name.to_owned(), text.to_owned());
        let document = json!({ "uri": self.uri(name), "version": self.count });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
        );
        self.await_diagnostics();
    }

    pub fn await_diagnostics(&mut self) {
        while self.receive()["method"] != "textDocument/publishDiagnostics" {}
        // Those of other files come before the answer to any later request.
        self.request("nothing", Value::Null).unwrap_err();
    }

    /// Each as `LINE:TEXT: MESSAGE`, where the text is what it underlines.
    pub fn diagnostics(&self, name: &str) -> Vec<String> {
        let all = self.diagnostics.get(&self.uri(name)).into_iter().flat_map(|all| all.as_array().unwrap());
        all.map(|it| format!("{}: {}", self.show(name, &it["range"]), it["message"].as_str().unwrap())).collect()
    }

    /// The parameters for the place in a file that `|` marks in a piece of its text.
    pub fn at(&self, name: &str, marked: &str) -> Value {
        let text = &self.texts[name];
        let before = &text[..text.find(&marked.replace('|', "")).expect(marked) + marked.find('|').unwrap()];
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": character });
        json!({ "textDocument": { "uri": self.uri(name) }, "position": position })
    }

    pub fn ask(&mut self, method: &str, name: &str, marked: &str) -> Value {
        self.request(&format!("textDocument/{method}"), self.at(name, marked)).unwrap()
    }

    fn offset(&self, name: &str, position: &Value) -> usize {
        let text = &self.texts[name];
        let [line, character] = ["line", "character"].map(|part| position[part].as_u64().unwrap() as usize);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        start + String::from_utf16(&text[start..].encode_utf16().take(character).collect::<Vec<_>>()).unwrap().len()
    }

    fn show(&self, name: &str, range: &Value) -> String {
        let text = &self.texts[name][self.offset(name, &range["start"])..self.offset(name, &range["end"])];
        format!("{}:{text}", range["start"]["line"].as_u64().unwrap() + 1)
    }

    fn name(&self, uri: &str) -> String {
        self.texts.keys().find(|name| self.uri(name) == uri).expect(uri).clone()
    }

    /// Each as `FILE:LINE:TEXT`.
    pub fn places(&self, locations: &Value) -> Vec<String> {
        let place = |location: &Value| {
            let name = self.name(location["uri"].as_str().unwrap());
            format!("{name}:{}", self.show(&name, &location["range"]))
        };
        locations.as_array().unwrap().iter().map(place).collect()
    }

    pub fn edited(&self, name: &str, edits: &Value) -> String {
        let mut text = self.texts[name].clone();
        for edit in edits.as_array().into_iter().flatten().rev() {
            let [start, end] = ["start", "end"].map(|end| self.offset(name, &edit["range"][end]));
            text.replace_range(start..end, edit["newText"].as_str().unwrap());
        }
        text
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        if self.server.stdin.is_some() && !std::thread::panicking() {
            self.request("shutdown", Value::Null).unwrap();
        }
        // This closes its input, which ends it.
        self.server.wait().unwrap();
    }
}
