//! Random programs as a front end writes them, aimed at the passes over loops, calls and memory: nests of counted
//! loops with early exits and hints, state machines, walks down a column, arrays that overlap and that promise not to, and threads that meet at barriers.

mod generate;
mod interpret;
mod print;
mod program;

use anyhow::{Result, ensure};
use fastrand::Rng;
use ptx_harness::{Argument, Program};
use ptx_sim::Launch;

use interpret::State;
use program::{Array, PARAMS, ROW, Type};

const SEEDS: &str = "0..180";

fn try_seed(seed: u64) -> Result<()> {
    let rng = &mut Rng::with_seed(seed);
    let module = generate::module(rng);
    let inputs: Vec<State> = (0..super::INPUTS).map(|_| input(rng, module.threads)).collect();
    let outputs = interpret::make_defined(&module, &inputs);
    let ir = print::module(&module, rng);
    super::check_each_configuration(&ir, seed, rng, |ptx| {
        let mut program = Program::load(ptx)?;
        for (input, output) in inputs.iter().zip(&outputs) {
            let mut found = arguments(input);
            program.launch("f0", Launch::new(1, module.threads as u32), &mut found)?;
            for (number, (found, expected)) in found.iter().zip(arguments(output)).enumerate() {
                let offset = found.bytes().iter().zip(expected.bytes()).position(|(a, b)| a != b);
                ensure!(offset.is_none(), "argument {number} is wrong at byte {offset:?}, given {:?}", input.params);
            }
        }
        Ok(())
    })
}

fn input(rng: &mut Rng, threads: usize) -> State {
    let mut element = |ty: Type| match ty {
        Type::F32 => (rng.f32() * 4.0 - 2.0).to_bits().into(),
        _ if rng.bool() => rng.u128(..16),
        _ => ty.wrap((rng.i64(..) >> rng.u32(..48)) as u128),
    };
    let mut rows = |ty: Type| (0..threads).map(|_| (0..ROW).map(|_| element(ty)).collect()).collect();
    let buffers = Array::BUFFERS.iter().map(|array| rows(array.element())).collect();
    let wide = element(Type::I64);
    let params = [rng.u128(..20), Type::I32.wrap(rng.i64(-2..7) as u128), wide];
    State { params, shift: rng.usize(..3), buffers, results: vec![0; threads] }
}

fn arguments(state: &State) -> Vec<Argument> {
    let bytes = |ty: Type, values: &[u128]| -> Vec<u8> {
        values.iter().flat_map(|value| value.to_le_bytes().into_iter().take(ty.bits() as usize / 8)).collect()
    };
    let params = PARAMS.into_iter().zip(state.params).map(|(ty, value)| Argument::Value(bytes(ty, &[value])));
    let buffers = Array::BUFFERS.iter().zip(&state.buffers);
    let buffers = buffers.map(|(array, rows)| Argument::Buffer(bytes(array.element(), &rows.concat())));
    let shift = Argument::Value(bytes(Type::I64, &[state.shift as u128]));
    params.chain(buffers).chain([shift, Argument::Buffer(bytes(Type::I64, &state.results))]).collect()
}

#[test]
fn even_seeds() {
    super::try_seeds(SEEDS, |seed| seed % 2 == 0, try_seed);
}

#[test]
fn odd_seeds() {
    super::try_seeds(SEEDS, |seed| seed % 2 == 1, try_seed);
}
