//! `ptx-backend` as a program that depends on it sees it.

mod builder;
mod entries;
mod fast_kernels;
mod hosts;
mod libraries;
mod limits;
mod metadata;
mod misuse;
mod mutation;
mod random_calls;
mod roots;
mod ssa;
mod types;
