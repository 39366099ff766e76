use std::fs;

/// The cycles of a crate with these files, the first of which is its root.
fn described(files: &[(&str, &str)]) -> anyhow::Result<Vec<String>> {
    let folder = tempfile::tempdir()?;
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap())?;
        fs::write(path, text)?;
    }
    let top = format!("{}/", folder.path().display());
    let found = crate::cycles(&folder.path().join(files[0].0))?;
    Ok(found.iter().map(|cycle| cycle.replace(&top, "")).collect())
}

fn cycles(source: &str) -> Vec<String> {
    let found = described(&[("lib.rs", source)]).unwrap();
    found.iter().map(|cycle| cycle.lines().next().unwrap().to_owned()).collect()
}

/// A crate in which `b` needs `a`, and `a` holds `code`.
fn with_code_in_a(code: &str) -> Vec<String> {
    cycles(&format!(
        "mod a {{ pub struct A; {code} }}
         #[macro_use] mod b {{
             use crate::a::A;
             pub struct B; pub trait Trait {{}} pub fn run() {{}} pub const LIMIT: u8 = 1;
             pub fn b() {{}}
             fn private() {{}}
             macro_rules! far {{ () => {{}} }}
             make!(Made);
             pub mod inner {{ pub struct Deep; }}
         }}
         pub use b::{{B as Renamed, inner::*, run}};
         pub use b::*;
         use std::fmt;
         pub struct Own;"
    ))
}

#[test]
fn a_cycle_is_named_with_a_use_for_each_edge() {
    let found = described(&[
        ("main.rs", "mod a; mod b; #[path = \"other/third.rs\"] mod c; mod outside;"),
        ("a.rs", "mod inner; pub struct A;"),
        ("a/inner.rs", "\n\nuse crate::b::B;"),
        ("b/mod.rs", "pub struct B;\nfn f() { crate::c::run() }"),
        ("other/third.rs", "pub fn run() {}\ninclude!(\"generated/more.rs\");"),
        ("other/generated/more.rs", "type T = super::a::A;"),
        ("outside.rs", "use crate::a::A;"),
    ]);
    let expected = "a -> b -> c -> a
  a::inner needs b: `crate::b::B` at a/inner.rs:3
  b needs c: `crate::c::run` at b/mod.rs:2
  c needs a: `super::a::A` at other/generated/more.rs:1";
    assert_eq!(found.unwrap(), [expected]);
}

#[test]
fn every_way_to_name_a_sibling_is_an_edge() {
    for code in [
        "use crate::b;",
        "use super::b::{self as other};",
        "use crate::{b::inner::Deep, Own};",
        "use crate::b::*;",
        "pub use crate::b::B;",
        "fn f() { use crate::b::run; }",
        "fn f(_: Vec<Option<crate::b::B>>) {}",
        "fn f() { Vec::<crate::b::B>::new(); }",
        "fn f(x: u8) { if let crate::b::LIMIT = x {} }",
        "impl crate::b::Trait for A {}",
        "mod child { fn f() { super::super::b::run() } }",
        // Through the parent's re-exports.
        "use crate::Renamed;",
        "use crate::Deep;",
        "use crate::Made;",
        "fn f() { crate::b() }",
        "use super::*; fn f() { let run = run(); }",
        "use super::*; fn f(x: u8) { match x { LIMIT => {} _ => {} } }",
        "use super::*; fn f() { { let run = 1; } b::run() }",
        "use crate as top; type T = top::Renamed;",
        // In macros.
        "fn f() { assert!(matches!(1, crate::b::LIMIT)) }",
        "use super::*; fn f() { vec![0..run()]; }",
        "macro_rules! m { () => { $crate::b::run() } }",
        "macro_rules! m { () => { use crate::{Own, b::B}; } }",
        "fn f() { far!() }",
        // Code that some build has.
        "#[cfg(windows)] use crate::b::B;",
        "#[cfg(not(test))] use crate::b::B;",
        "#[cfg(any(test, unix))] use crate::b::B;",
        "#[cfg(test)] fn first() {} fn second() { crate::b::run() }",
        "fn f() { #[cfg(test)] let x = 1; crate::b::run() }",
    ] {
        assert_eq!(with_code_in_a(code), ["a -> b -> a"], "{code}");
    }
}

#[test]
fn nothing_else_is_an_edge() {
    for code in [
        "",
        "use crate::Own; impl Own { fn method(&self) {} }",
        "use super::*; fn f(_: Own, _: &mut fmt::Formatter) {}",
        "use super::*; fn run() {} fn f() { run() }",
        "use super::*; fn f(run: u8) { let b = run; assert_eq!(b, run, \"{}\", x.b); }",
        "use super::*; use other::B; fn f(_: B) { private() }",
        "/// See [`crate::b::B`].\nfn f() { let _ = \"crate::b::B\"; }",
        "#[cfg(test)] mod tests { use crate::b::B; }",
        "#[cfg(test)] mod missing;",
        "mod tests { #![cfg(test)] use crate::b::B; }",
        "#[cfg(all(unix, test))] use crate::b::B;",
        "#[test] fn t() { crate::b::run() }",
        "#[cfg(test)] impl crate::b::B {}",
        "impl A { #[cfg(test)] fn f(_: crate::b::B) {} }",
        "struct S { #[cfg(test)] field: crate::b::B }",
        "fn f() { #[cfg(test)] crate::b::run(); }",
    ] {
        assert_eq!(with_code_in_a(code), [""; 0], "{code}");
    }
}

#[test]
fn cycles_are_found_at_every_depth() {
    let found = cycles(
        "mod top {
             mod a { use super::b::B; pub struct A; }
             mod b { pub struct B; mod deep { use crate::top::a::A; } }
         }
         mod left { pub mod low { pub struct Low; } mod high { use crate::right::Right; } }
         mod right { pub struct Right(crate::left::low::Low); }",
    );
    assert_eq!(found, ["top::a -> top::b -> top::a", "left -> right -> left"]);
}

#[test]
fn an_inherent_impl_elsewhere_is_an_edge_both_ways() {
    let with = |code| {
        cycles(&format!("mod a {{ pub struct A<T>(T); }} mod b {{ use crate::a::A; {code} }}"))
    };
    assert_eq!(with("impl<T> A<T> { fn f() {} }"), ["a -> b -> a"]);
    assert_eq!(with("methods! { impl A { } }"), ["a -> b -> a"]);
    assert_eq!(with("impl<T> Drop for A<T> {}"), [""; 0]);
}

#[test]
fn children_that_implement_their_parents_type_need_each_others_methods() {
    let with = |call| {
        cycles(&format!(
            "struct Device;
             mod a {{ impl crate::Device {{ fn first(&self) {{ self.second() }} }} }}
             mod b {{ use super::*; impl Device {{ fn second(&self) {{ {call} }} }} }}"
        ))
    };
    for call in ["self.first()", "Self::first(self)", "Device::first(self)"] {
        assert_eq!(with(call), ["a -> b -> a"], "{call}");
    }
    assert_eq!(with("self.second()"), [""; 0]);
}

#[test]
fn source_that_cannot_be_read_is_an_error() {
    for (source, cause) in [
        ("mod missing;", "missing.rs"),
        ("fn (", "lib.rs"),
        ("include!(concat!(env!(\"OUT_DIR\"), \"/a.rs\"));", "cannot follow"),
    ] {
        let error = described(&[("lib.rs", source)]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
