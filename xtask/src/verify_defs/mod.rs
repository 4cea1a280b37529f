//! `cargo xtask verify-defs`: holds every instruction record, and what it says that it needs, to ptxas.
//!
//! Each instance must be accepted on every GPU that is said to have it, from the version that is stated. From sm_50 on
//! it must also be refused one version earlier and on the other GPUs, unless its record is marked `Cautious`.

mod assembler;
mod instance;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use assembler::{Assembler, Depth, Question, Target};
use instance::Instance;
use tdgen::codegen::Backend;
use tdgen::codegen::view::Instruction;

use crate::{WrongUsage, codegen, tools};

/// Before it, a requirement may be higher than need be.
const OLDEST_EXACT_GPU: &str = "sm_50";

pub fn run(arguments: &[String]) -> Result<()> {
    ensure!(arguments.is_empty(), WrongUsage);
    let records = codegen::description()?;
    let backend = Backend::new(&records)?;
    let gpus = backend.processors().map(|gpu| Ok(Target { gpu: gpu.name(), version: gpu.get("Version")? }));
    let instructions: Vec<Instruction> = backend.instructions().collect();
    let real = instructions.iter().enumerate().filter(|(_, it)| !it.record.get("isPseudo").unwrap_or(false));
    let instances: Vec<Instance> = real.flat_map(|(index, it)| instance::instances(index, it)).collect();
    let versions = records.derived_from("KnownVersion").map(|it| Ok(u8::try_from(it.get::<i64>("Version")?)?));
    let mut verifier = Verifier {
        assembler: Assembler { ptxas: tools::ptxas()? },
        gpus: gpus.collect::<Result<_>>()?,
        versions: versions.collect::<Result<_>>()?,
        instructions: &instructions,
        faults: BTreeMap::new(),
    };

    let sound = verifier.check_spellings(&instances)?;
    verifier.check_requirements_suffice(&sound)?;
    verifier.check_requirements_are_needed(&sound)?;
    if verifier.faults.is_empty() {
        verifier.assemble(&sound)?;
    }
    verifier.faults.iter().for_each(|(place, fault)| eprintln!("{place}: {fault}"));
    ensure!(verifier.faults.is_empty(), "ptxas disagrees with {} definitions", verifier.faults.len());
    println!(
        "ptxas agrees with {} records, in {} instances on {} GPUs",
        instructions.len(),
        sound.len(),
        verifier.gpus.len()
    );
    Ok(())
}

struct Verifier<'t> {
    assembler: Assembler,
    /// Each with the first version that knows it.
    gpus: Vec<Target<'t>>,
    versions: BTreeSet<u8>,
    instructions: &'t [Instruction<'t>],
    /// The first fault of each `def`, which may make many records.
    faults: BTreeMap<String, String>,
}

impl<'t> Verifier<'t> {
    /// The GPUs that are said to have an instance, each with the least version.
    fn targets(&self, instance: &Instance) -> impl DoubleEndedIterator<Item = Target<'t>> {
        let at = |(index, gpu): (usize, &Target<'t>)| {
            Some(Target { version: instance.least_version(index)?.max(gpu.version), ..*gpu })
        };
        self.gpus.iter().enumerate().filter_map(at)
    }

    fn blame(&mut self, instance: &Instance, fault: String) {
        let record = self.instructions[instance.instruction].record;
        let position = record.records().position(record.span());
        self.faults
            .entry(format!("{}:{}", position.file.display(), position.line))
            .or_insert(format!("`{}`: {}\n    {fault}", self.instructions[instance.instruction].name, instance.text));
    }

    /// Finds the instances that ptxas takes at all, and keeps enough of them to have each spelling of each record.
    fn check_spellings(&mut self, instances: &'t [Instance<'t>]) -> Result<Vec<&'t Instance<'t>>> {
        let extremes = |it: &'t Instance<'t>| {
            let newest = Target { version: *self.versions.last()?, ..self.targets(it).next_back()? };
            Some([(it, newest), (it, self.targets(it).next()?)])
        };
        let questions: Vec<Question> = instances.iter().filter_map(extremes).flatten().collect();
        let answers = self.assembler.ask(&questions, Depth::Check)?;
        let (mut sound, mut refused, mut seen) = (Vec::new(), Vec::new(), BTreeSet::new());
        for (&(instance, _), answers) in questions.iter().step_by(2).zip(answers.chunks(2)) {
            if let [Some(complaint), Some(_)] = answers {
                refused.push((instance, complaint));
                continue;
            }
            let news = instance.modifiers.iter().filter(|&&it| seen.insert((instance.instruction, it))).count();
            sound.extend((news > 0 || instance.modifiers.is_empty()).then_some(instance));
        }
        let (records, spellings): (BTreeSet<_>, BTreeSet<_>) = seen.into_iter().unzip();
        for (instance, complaint) in refused {
            if !records.contains(&instance.instruction) || !instance.modifiers.iter().all(|it| spellings.contains(it)) {
                self.blame(instance, format!("is refused: {complaint}"));
            }
        }
        Ok(sound)
    }

    fn check_requirements_suffice(&mut self, instances: &[&'t Instance<'t>]) -> Result<()> {
        let questions: Vec<Question> =
            instances.iter().flat_map(|&it| self.targets(it).map(move |target| (it, target))).collect();
        self.expect_acceptance(&questions, Depth::Check)
    }

    /// Has machine code made of one instance of each record, for its least GPU.
    fn assemble(&mut self, instances: &[&'t Instance<'t>]) -> Result<()> {
        let firsts = instances.chunk_by(|a, b| a.instruction == b.instruction).map(|alike| alike[0]);
        // Accesses to parameters make sense only around a call, where the file tests have them.
        let firsts = firsts.filter(|it| !it.text.contains(".param."));
        let questions: Vec<Question> = firsts.filter_map(|it| Some((it, self.targets(it).next()?))).collect();
        self.expect_acceptance(&questions, Depth::Assemble)
    }

    fn expect_acceptance(&mut self, questions: &[Question], depth: Depth) -> Result<()> {
        for ((instance, target), answer) in questions.iter().zip(self.assembler.ask(questions, depth)?) {
            if let Some(complaint) = answer {
                self.blame(instance, format!("is refused for {target}: {complaint}"));
            }
        }
        Ok(())
    }

    fn check_requirements_are_needed(&mut self, instances: &[&'t Instance<'t>]) -> Result<()> {
        let mut questions: Vec<Question> = Vec::new();
        for &instance in instances.iter().filter(|it| !self.instructions[it.instruction].record.is_a("Cautious")) {
            for (index, gpu) in self.gpus.iter().enumerate().skip_while(|(_, it)| it.gpu != OLDEST_EXACT_GPU) {
                let least = instance.least_version(index).unwrap_or(u8::MAX);
                let earlier = self.versions.iter().copied().rfind(|version| (gpu.version..least).contains(version));
                questions.extend(earlier.map(|version| (instance, Target { version, ..*gpu })));
            }
        }
        for ((instance, target), answer) in questions.iter().zip(self.assembler.ask(&questions, Depth::Check)?) {
            if answer.is_none() {
                self.blame(instance, format!("is accepted for {target}: require less, or mark the record `Cautious`"));
            }
        }
        Ok(())
    }
}
