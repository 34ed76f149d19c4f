//! Compiles cells.ml with the runtime, and bundles it with the archive of roots in roots/.

use std::process::Command;

fn shell(script: &str) -> String {
    let done = Command::new("sh").args(["-ec", script]).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

fn main() {
    shell(
        r#"cp cells.ml roots/libbundled.a "$OUT_DIR" && cd "$OUT_DIR"
           ocamlopt -output-complete-obj cells.ml -o ocaml.o && ar rcs libocaml.a ocaml.o"#,
    );
    println!("cargo:rerun-if-changed=cells.ml");
    println!("cargo:rustc-link-search={}", std::env::var("OUT_DIR").unwrap());
    println!("cargo:rustc-link-lib=static=bundled\ncargo:rustc-link-lib=static=ocaml");
    for flag in shell("ocamlopt -config-var native_c_libraries").split_whitespace() {
        println!("cargo:rustc-link-arg={flag}");
    }
}
