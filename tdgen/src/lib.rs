//! Reads TableGen and generates Rust and text from its records.
