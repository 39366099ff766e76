//! Prints a manifest, for `scripts/package`.

use std::{env, io};

use meshemu_manifest::{Activation, Target};

fn main() -> io::Result<()> {
    let usage = || io::Error::other("usage: manifest implicit|explicit ARCHITECTURE BITS LIBRARY");
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [kind, architecture, bits, library] = &arguments[..] else { return Err(usage()) };
    let activation = match kind.as_str() {
        "implicit" => Activation::Implicit,
        "explicit" => Activation::Explicit,
        _ => return Err(usage()),
    };
    let target = Target { architecture, pointer_bits: bits.parse().map_err(|_| usage())? };
    print!("{}", target.manifest(activation, library.as_ref())?);
    Ok(())
}
