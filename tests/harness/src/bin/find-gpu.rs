//! Tells which GPU `cargo xtask gpu-test` will use, and fails if there is none.

fn main() -> std::process::ExitCode {
    match ptx_harness::gpu::describe() {
        Ok((name, number)) => {
            println!("running on {name} (sm_{number}); code for a later GPU runs only in the simulator");
            std::process::ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            std::process::ExitCode::FAILURE
        }
    }
}
