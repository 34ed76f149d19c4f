//! Links the runtime and cells.ml, which the test has compiled into one object.

fn main() {
    for argument in std::env::var("OCAML_LINK").unwrap().split_whitespace() {
        println!("cargo:rustc-link-arg={argument}");
    }
}
