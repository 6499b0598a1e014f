//! Compiles the screen of the program `rounded`.

fn main() {
    const SOURCE: &str = "src/bin/rounded/screen.c";
    println!("cargo::rerun-if-changed={SOURCE}");
    cc::Build::new().file(SOURCE).compile("screen");
}
