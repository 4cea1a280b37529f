//! `ptx-backend` as a program that depends on it sees it.

mod builder;
mod fast_kernels;
mod hosts;
mod limits;
mod metadata;
mod misuse;
mod mutation;
mod random_calls;
mod ssa;
mod types;
