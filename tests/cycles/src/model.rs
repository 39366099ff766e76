//! A crate, as far as it matters here: what each module defines, and which names it uses.

use std::collections::HashSet;
use std::iter;
use std::path::Path;
use std::rc::Rc;

/// An index into a crate's modules.
pub type Id = usize;
pub const ROOT: Id = 0;

#[derive(Default)]
pub struct Module {
    /// From the crate's root, which is `crate`.
    pub path: String,
    pub parent: Option<Id>,
    pub names: Vec<Name>,
    pub uses: Vec<Use>,
    /// The identifiers given to macros in the place of items, which they may define.
    pub given_to_macros: HashSet<String>,
}

/// Rust looks names up separately in each. Modules count as types.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    Type,
    Value,
    Macro,
}

pub struct Name {
    /// `*` for a glob import.
    pub text: String,
    pub is_private: bool,
    pub binding: Binding,
}

pub enum Binding {
    Module(Id),
    Item(Namespace),
    /// A `macro_rules!` that other modules can call without a path.
    FarMacro,
    Import(Vec<String>),
}

pub struct Use {
    pub path: Vec<String>,
    pub role: Role,
    pub place: Place,
}

pub enum Role {
    /// Takes the name in every namespace.
    Import,
    Mention(Namespace),
    /// The path is the type of an inherent `impl` with these methods and constants.
    Impl(Vec<String>),
}

#[derive(Clone)]
pub struct Place {
    pub file: Rc<Path>,
    pub line: usize,
}

/// The module itself, and then its ancestors up to the root.
pub fn lineage(modules: &[Module], id: Id) -> impl Iterator<Item = Id> {
    iter::successors(Some(id), |&id| modules[id].parent)
}

/// That the module `from` needs `to`.
pub struct Dependency {
    pub from: Id,
    pub to: Id,
    pub place: Place,
    /// What stands at `place`.
    pub cause: String,
}
