//! Turns the measurements into tables of Markdown, and puts those in the manual.

use std::fs;

use anyhow::{Context, Result};

use super::compile::{Contest, Measured, OneKernel, ROUNDS, Times};
use crate::tools;

/// A part of a page, between the lines `<!-- bench: NAME -->` and `<!-- end -->`.
pub(super) struct Section {
    pub page: &'static str,
    pub name: &'static str,
    pub text: String,
}

impl Section {
    pub fn new(name: &'static str, text: String) -> Self {
        Self { page: "docs/performance.md", name, text }
    }

    pub fn write(&self) -> Result<()> {
        let path = tools::project_root().join(self.page);
        let page = self.put_into(&fs::read_to_string(&path)?);
        Ok(fs::write(path, page.with_context(|| format!("{} has no place for `{}`", self.page, self.name))?)?)
    }

    fn put_into(&self, page: &str) -> Option<String> {
        let (start, end) = (format!("<!-- bench: {} -->\n", self.name), "<!-- end -->");
        let (before, rest) = page.split_once(&start)?;
        Some([before, &start, &self.text, end, rest.split_once(end)?.1].concat())
    }
}

/// The first column is text, and the others are numbers.
pub(super) fn table(heads: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: String = rows.map(|cells| format!("| {} |\n", cells.join(" | "))).collect();
    format!("| {} |\n|---|{}\n{rows}", heads.join(" | "), "--:|".repeat(heads.len() - 1))
}

pub(super) fn duration(seconds: f64) -> String {
    match seconds {
        ..0.00995 => format!("{:.1} ms", seconds * 1e3),
        ..0.9995 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}

fn factor(ours: f64, theirs: f64) -> String {
    let factor = theirs / ours;
    if factor < 9.95 { format!("{factor:.1}x") } else { format!("{factor:.0}x") }
}

/// The cases of one group, or all of them.
pub(super) struct Group<'m> {
    pub name: &'m str,
    cases: Vec<&'m Measured>,
}

/// The contests of a group with one peer.
pub(super) struct Series<'m> {
    pub peer: &'static str,
    contests: Vec<&'m Contest>,
}

impl<'m> Group<'m> {
    pub fn each(cases: &'m [Measured]) -> Vec<Self> {
        let mut groups: Vec<Self> = Vec::new();
        for case in cases {
            match groups.iter_mut().find(|group| group.name == case.group) {
                Some(group) => group.cases.push(case),
                None => groups.push(Self { name: &case.group, cases: vec![case] }),
            }
        }
        groups
    }

    fn total(&self, time: impl Fn(&Times) -> f64) -> f64 {
        self.cases.iter().map(|case| time(&case.times)).sum()
    }

    /// LLVM comes first, and libNVVM only if it accepts some case.
    pub fn series(&self) -> Vec<Series<'m>> {
        let llvm = Series { peer: "opt and llc", contests: self.cases.iter().map(|case| &case.llvm).collect() };
        let nvvm = Series { peer: "libNVVM", contests: self.cases.iter().flat_map(|case| &case.nvvm).collect() };
        [llvm, nvvm].into_iter().filter(|series| !series.contests.is_empty()).collect()
    }

    fn after_opt(&self) -> [f64; 3] {
        [self.total(|it| it.ptxc_after_opt), self.total(|it| it.llc), self.total(|it| it.quick_llc)]
    }
}

/// Each pair is ours and the peer's.
impl Series<'_> {
    pub fn to_ptx(&self) -> [f64; 2] {
        [0, 1].map(|side| self.contests.iter().map(|it| it.seconds[side]).sum())
    }

    pub fn to_cubin(&self) -> [f64; 2] {
        [0, 1].map(|side| self.contests.iter().map(|it| it.seconds[side] + it.code[side].seconds).sum())
    }

    fn time_cells(&self) -> Vec<String> {
        let cells = |[ours, theirs]: [f64; 2]| [duration(ours), duration(theirs), factor(ours, theirs)];
        [self.contests.len().to_string()]
            .into_iter()
            .chain(cells(self.to_ptx()))
            .chain(cells(self.to_cubin()))
            .collect()
    }

    fn work_cells(&self) -> Vec<String> {
        let against = |[ours, theirs]: [u64; 2]| format!("{ours} against {theirs}");
        let work: Vec<_> = self.contests.iter().flat_map(|it| &it.work).collect();
        vec![
            mean_and_worst(self.contests.iter().map(|it| it.code.each_ref().map(|code| code.registers as u64))),
            against([0, 1].map(|side| self.contests.iter().map(|it| it.code[side].stack_bytes as u64).sum())),
            work.len().to_string(),
            mean_and_worst(work.iter().map(|pair| pair.map(|it| it.steps))),
            against([0, 1].map(|side| work.iter().map(|pair| pair[side].local_accesses).sum())),
        ]
    }
}

/// Of ours over theirs. The mean is geometric.
fn mean_and_worst(pairs: impl Iterator<Item = [u64; 2]>) -> String {
    let ratios: Vec<f64> = pairs.map(|[ours, theirs]| ours.max(1) as f64 / theirs.max(1) as f64).collect();
    let mean = (ratios.iter().map(|it| it.ln()).sum::<f64>() / ratios.len() as f64).exp();
    ratios.into_iter().reduce(f64::max).map_or("none".into(), |worst| format!("{mean:.2}, at worst {worst:.2}"))
}

fn by_peer(groups: &[Group], heads: &[&str], cells: fn(&Series) -> Vec<String>) -> String {
    let row = |group: &Group, series: Series| {
        [vec![format!("{}, beside {}", group.name, series.peer)], cells(&series)].concat()
    };
    table(heads, groups.iter().flat_map(|group| group.series().into_iter().map(move |series| row(group, series))))
}

pub(super) fn sections(cases: &[Measured], one_kernel: Option<OneKernel>) -> Vec<Section> {
    let (groups, all) = (Group::each(cases), Group { name: "All", cases: cases.iter().collect() });
    let method = format!(
        "Measured on {}. The inputs are {} files, {:.1} MB of IR.\nA compiler's time is CPU time, the median of {ROUNDS} \
         runs, each less that of an empty input run just before.\nlibNVVM's is its best, in process. ptxas runs once, and keeps its start-up.\n",
        processor(),
        cases.len(),
        cases.iter().map(|case| case.bytes).sum::<u64>() as f64 / 1e6,
    );
    let heads = ["Input and peer", "Files", "To PTX: ptxc", "Peer", "Gain", "To a cubin: ptxc", "Peer", "Gain"];
    let times = by_peer(&groups, &heads, |series| series.time_cells());
    let heads = ["Input and peer", "Registers", "Stack bytes", "Kernels run", "Steps", "Local accesses"];
    let work = by_peer(&groups, &heads, |series| series.work_cells());
    let after_opt = groups.iter().map(|group| {
        let [ours, tuned, quick] = group.after_opt();
        vec![
            group.name.into(),
            duration(ours),
            duration(tuned),
            factor(ours, tuned),
            duration(quick),
            factor(ours, quick),
        ]
    });
    let after_opt = table(&["Input, after `opt -O3`", "ptxc", "`llc -O3`", "Gain", "`llc -O0`", "Gain"], after_opt);
    let sections = [("method", method), ("time", times), ("after opt", after_opt), ("work", work)];
    let sections = sections.into_iter().chain(one_kernel.map(|it| ("entry", entry(&it))));
    let headline = Section { page: "README.md", name: "headline", text: headline(&all) };
    sections.map(|(name, text)| Section::new(name, text)).chain([headline]).collect()
}

fn entry(OneKernel { file, kernels, whole, entry }: &OneKernel) -> String {
    let (whole, entry, samples) = (duration(*whole), duration(*entry), OneKernel::SAMPLES);
    format!(
        "ptxc and ptxas take {whole} for the {kernels} kernels of `{file}`, and {entry} for one (the mean of {samples}).\n"
    )
}

fn headline(all: &Group) -> String {
    let gain = |[ours, theirs]: [f64; 2]| factor(ours, theirs);
    let (series, [ours, llc, _]) = (all.series(), all.after_opt());
    let mut rows = vec![vec!["`llc -O3`, on IR that is optimised already".into(), factor(ours, llc)]];
    for series in &series {
        rows.push(vec![format!("{}, on a front end's IR", series.peer), gain(series.to_ptx())]);
    }
    rows.push(vec!["opt and llc, with ptxas after each, to a cubin".into(), gain(series[0].to_cubin())]);
    table(&["Peer", "Its CPU time over ptxc's"], rows.into_iter())
}

fn processor() -> String {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let listing = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = listing.lines().find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1.trim()));
    format!("{cores} cores of {}", model.unwrap_or(std::env::consts::ARCH))
}

#[cfg(test)]
mod tests {
    use super::Section;

    #[test]
    fn a_section_replaces_only_its_own_lines() {
        let page = |text| format!("<!-- bench: a -->\nkept\n<!-- end -->\n<!-- bench: b -->\n{text}<!-- end -->\nrest");
        assert_eq!(Section::new("b", "new\n".into()).put_into(&page("old\n")), Some(page("new\n")));
        assert_eq!(Section::new("c", "new\n".into()).put_into(&page("old\n")), None);
    }
}
