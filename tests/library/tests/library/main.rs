//! `ptx-backend` as a program that depends on it sees it.

mod builder;
mod metadata;
mod misuse;
