//! Generates cardroot's two C files, and compiles them for the OCaml that the program will link.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Links to scripts/vendor and all that it reads. `cargo vendor` copies nothing outside the crate.
const GENERATOR: &str = "src/generator";

fn output_of(command: &mut Command) -> String {
    match command.stderr(Stdio::inherit()).output() {
        Ok(output) if output.status.success() => String::from_utf8_lossy(&output.stdout).into(),
        Ok(output) => panic!("{command:?} failed: {}", output.status),
        Err(error) => panic!("cannot run {command:?}: {error}"),
    }
}

/// Also has cargo build again when the variable changes.
fn watched(variable: &str) -> Option<OsString> {
    println!("cargo:rerun-if-env-changed={variable}");
    env::var_os(variable)
}

fn ocaml_library() -> PathBuf {
    if let Some(folder) = watched("OCAML_WHERE_PATH") {
        return folder.into();
    }
    // Each can lead to another compiler, whose runtime would crash code built for this one.
    for variable in ["PATH", "OCAMLLIB", "OPAM_SWITCH_PREFIX"] {
        watched(variable);
    }
    let ocamlopt = watched("OCAMLOPT").unwrap_or_else(|| "ocamlopt".into());
    output_of(Command::new(ocamlopt).arg("-where")).trim_end().into()
}

fn main() {
    println!("cargo:rerun-if-changed={GENERATOR}");
    if !cfg!(feature = "bundle-boxroot") {
        return;
    }

    let library = ocaml_library();
    let version = library.join("caml/version.h");
    assert!(version.exists(), "OCaml's headers are not in {}", library.display());
    println!("cargo:rerun-if-changed={}", version.display());

    let generated = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let script = Path::new(GENERATOR).join("scripts/vendor");
    output_of(Command::new("bash").arg(script).arg("cardroot").arg(&generated));
    cc::Build::new()
        .file(generated.join("boxroot.c"))
        .include(library)
        .flag("-fno-strict-aliasing") // as OCaml compiles all C that includes its headers
        .compile("cardroot");
}
