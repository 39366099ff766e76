//! Prints `docs/settings.md`.

fn main() {
    print!("{}", meshemu_manifest::reference_page());
}
