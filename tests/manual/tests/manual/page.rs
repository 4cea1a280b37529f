//! A page of Markdown, taken apart into its blocks of code and its prose.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::project;

pub struct Page {
    /// Its path from the project's root.
    pub name: String,
    pub blocks: Vec<Block>,
    prose: String,
}

pub struct Block {
    pub line: usize,
    pub language: String,
    pub text: String,
    /// What follows the language on the fence.
    option: String,
}

impl Block {
    /// The two halves of `KEY:VALUE`.
    pub fn option(&self) -> Option<(&str, &str)> {
        self.option.split_once(':').or((!self.option.is_empty()).then_some((&self.option, "")))
    }
}

impl Page {
    pub fn read(name: &str) -> Result<Self> {
        Self::parse(name, &fs::read_to_string(project().join(name))?)
    }

    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let (mut page, mut open) = (Self { name: name.into(), blocks: Vec::new(), prose: String::new() }, None);
        for (line, text) in (1..).zip(text.lines()) {
            match (text.trim_start().strip_prefix("```"), &mut open) {
                (Some(fence), None) => {
                    let (language, option) = fence.split_once(' ').unwrap_or((fence, ""));
                    open = Some(Block { line, language: language.into(), text: String::new(), option: option.into() });
                }
                (Some(_), Some(_)) => page.blocks.extend(open.take()),
                (None, Some(block)) => block.text.extend([text, "\n"]),
                (None, None) => page.prose.extend([text, "\n"]),
            }
        }
        ensure!(open.is_none(), "a block of {name} is never closed");
        Ok(page)
    }

    pub fn code_spans(&self) -> impl Iterator<Item = &str> {
        self.prose.split('`').skip(1).step_by(2)
    }

    /// Links within the project lead to a file, and to one of its headings if they name one.
    pub fn check_links(&self) -> Result<()> {
        let links = self.prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let name =
                if file.is_empty() { self.name.as_str().into() } else { Path::new(&self.name).with_file_name(file) };
            ensure!(project().join(&name).exists(), "the link to {link} leads nowhere");
            let has_anchor = anchor.is_empty() || Self::read(&name.to_string_lossy())?.anchors().any(|it| it == anchor);
            has_anchor.then_some(()).with_context(|| format!("{link} names no such heading"))?;
        }
        Ok(())
    }

    fn anchors(&self) -> impl Iterator<Item = String> {
        self.prose.lines().filter(|line| line.starts_with('#')).map(|heading| {
            let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
            words.replace(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_'), "")
        })
    }
}
