//! Generates cardroot's two C files, and compiles them for the OCaml that the program will link.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};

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
    for source in ["impl", "scripts/vendor", "scripts/vendor.awk"] {
        println!("cargo:rerun-if-changed={source}");
    }
    if !cfg!(feature = "bundle-boxroot") {
        return;
    }

    let library = ocaml_library();
    let version = library.join("caml/version.h");
    assert!(version.exists(), "OCaml's headers are not in {}", library.display());
    println!("cargo:rerun-if-changed={}", version.display());

    let generated = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    for setting in ["BOXROOT_PORTABLE", "BOXROOT_DEBUG"] {
        watched(setting); // the script reads them
    }
    // Unless it is given PATH, Windows first finds the bash that starts its Linux subsystem.
    let mut bash = Command::new("bash");
    bash.env("PATH", env::var_os("PATH").unwrap_or_default());
    output_of(bash.args(["scripts/vendor", "cardroot"]).arg(&generated));

    // The flags are those with which OCaml compiles C.
    let mut build = cc::Build::new();
    if build.get_compiler().is_like_msvc() {
        build.flag_if_supported("/std:c11").flag_if_supported("/experimental:c11atomics");
    } else {
        build.flag("-fno-strict-aliasing");
    }
    build.file(generated.join("boxroot.c")).include(library).compile("cardroot");
}
