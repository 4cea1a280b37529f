//! Whatever Rust's types let the builder say compiles, or is an error at its line.

use ptx_backend::builder::space::{Cluster, Constant, Generic, Global, Shared, Space, Tensor};
use ptx_backend::builder::{Bf16, F16, Float, Module, Number, Ptr, Scalar, Type, Vector};
use ptx_backend::{Compiler, Options};
use ptx_harness::{CONFIGURATIONS, assemble};

/// Calls a generic function with each type.
macro_rules! each {
    ($function:ident($module:expr): $($ty:ty),*) => { $($function::<$ty>($module);)* };
}

fn name<T>(what: &str) -> String {
    format!("{what} {}", std::any::type_name::<T>())
}

/// Through parameters, results, variables and each kind of memory.
fn moves<T: Type>(module: &mut Module) {
    let (array, callee) = (module.zeroed_array::<T>(&name::<T>("array"), 2), name::<T>("same"));
    module.function(&callee, |f| f.return_value(f.param::<T>()));
    module.kernel(&name::<T>("moves"), |f| {
        let (value, index) = (f.variable(f.param::<T>()), f.param::<u8>());
        let places = [f.local::<T>(2), f.shared::<T>(2).to_space(), f.address(&array).to_space()];
        for place in places {
            place.at(index).store(f.call::<T>(&callee, &[&value.get()]));
            value.set(index.eq(0).select(place.load(), value.get()));
        }
    });
}

fn arithmetic<T: Number>(module: &mut Module) {
    moves::<T>(module);
    module.kernel(&name::<T>("arithmetic"), |f| {
        let (result, a, b) = (f.param::<Ptr<T>>(), f.param::<T>(), f.param::<T>());
        result.store((-a + b * a - a / b).abs().min(a).max(b));
    });
}

fn rounding<T: Float>(module: &mut Module) {
    module.kernel(&name::<T>("rounding"), |f| {
        let (result, a) = (f.param::<Ptr<T>>(), f.param::<T>());
        result.store(a.sqrt().mul_add(a.floor(), a.ceil()));
    });
}

fn atomics<T: Number + Scalar>(module: &mut Module) {
    module.kernel(&name::<T>("atomics"), |f| {
        let (cell, a) = (f.param::<Ptr<T>>(), f.param::<T>());
        cell.atomic_swap(cell.atomic_max(cell.atomic_add(a)).cast::<f64>().cast::<T>());
    });
}

#[test]
fn every_type_takes_its_operations() {
    let module = &mut Module::new();
    each!(moves(module): bool, Ptr<u8>, Ptr<u8, Shared>, Ptr<u8, Tensor>);
    each!(arithmetic(module): i8, u128, F16, Bf16);
    each!(arithmetic(module): Vector<u8, 2>, Vector<i16, 8>, Vector<i128, 2>, Vector<Bf16, 4>, Vector<f64, 8>);
    each!(rounding(module): F16, Bf16, Vector<F16, 2>, Vector<Bf16, 4>, Vector<f32, 4>);
    each!(atomics(module): i8, u16, i64, u128, F16, Bf16, f64);
    for configuration in CONFIGURATIONS {
        let mut compiler = Compiler::new(configuration.apply(&Options::new("sm_90"))).unwrap();
        assemble(&compiler.compile_module(module.clone(), &[]).unwrap().ptx).unwrap();
    }
}

#[test]
fn every_space_is_read_through_any_other_or_refused() {
    fn through<From: Space, To: Space>(refused: &mut Vec<String>) {
        let mut module = Module::new();
        module.kernel("main", |f| {
            f.param::<Ptr<u32>>().store(f.param::<Ptr<Ptr<u32, From>>>().load().to_space::<To>().at(1).load())
        });
        match Compiler::new(Options::new("sm_100a")).unwrap().compile_module(module, &[]) {
            Ok(output) => assemble(&output.ptx).unwrap(),
            Err(error) => {
                assert_eq!(error.location().unwrap().file, file!());
                refused.push(name::<(From, To)>(error.message()));
            }
        }
    }
    fn from<From: Space>(refused: &mut Vec<String>) {
        through::<From, Generic>(refused);
        through::<From, Constant>(refused);
        through::<From, Cluster>(refused);
        through::<From, Tensor>(refused);
    }
    let mut refused = Vec::new();
    each!(from(&mut refused): Generic, Global, Shared, Constant, Tensor);
    assert!(refused.len() == 8 && refused.iter().all(|message| message.contains("Tensor")), "{refused:#?}");
}
