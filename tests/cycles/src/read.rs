//! Reads a crate's source into its [`Module`]s.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, mem};

use anyhow::{Context, Error, Result, anyhow};
use proc_macro2::Ident;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, ImplItem, Item, Meta, Token, UseTree, Visibility};

use crate::model::{Binding, Id, Module, Name, Namespace, Place, ROOT, Role, Use};
use crate::tokens;

pub fn modules(root: &Path) -> Result<Vec<Module>> {
    let mut reader = Reader {
        modules: vec![Module { path: "crate".into(), ..Module::default() }],
        error: None,
        at: Position {
            module: ROOT,
            file: root.into(),
            folder: root.with_file_name(""),
            is_test: false,
            is_in_block: false,
            exports_macros: false,
            self_type: Vec::new(),
        },
        variables: Vec::new(),
    };
    reader.read_items(root);
    reader.error.map_or(Ok(reader.modules), Err)
}

struct Reader {
    modules: Vec<Module>,
    error: Option<Error>,
    at: Position,
    /// Those that the current function has bound so far. They hide items.
    variables: Vec<String>,
}

#[derive(Clone)]
struct Position {
    module: Id,
    file: Rc<Path>,
    /// Where the files of the module's children are.
    folder: PathBuf,
    is_test: bool,
    is_in_block: bool,
    exports_macros: bool,
    self_type: Vec<Ident>,
}

impl Reader {
    fn parse<T>(&mut self, file: &Path, parse: fn(&str) -> syn::Result<T>) -> Option<T> {
        self.at.file = file.into();
        let parsed =
            fs::read_to_string(file).map_err(Error::from).and_then(|text| Ok(parse(&text)?));
        let parsed = parsed.with_context(|| format!("cannot read {file:?}"));
        parsed.map_err(|error| self.error = Some(error)).ok()
    }

    fn read_items(&mut self, file: &Path) {
        self.parse(file, syn::parse_file).iter().for_each(|file| self.visit_file(file));
    }

    fn module(&mut self) -> &mut Module {
        &mut self.modules[self.at.module]
    }

    fn bind(&mut self, text: String, visibility: &Visibility, binding: Binding) {
        let is_local = self.at.is_in_block && matches!(binding, Binding::Item(_));
        if !self.at.is_test && !is_local {
            let is_private = matches!(visibility, Visibility::Inherited);
            self.module().names.push(Name { text, is_private, binding });
        }
    }

    fn note(&mut self, written: &[Ident], role: Role) {
        let Some((first, rest)) = written.split_first() else { return };
        let start = if first == "Self" { &self.at.self_type } else { &written[..1] };
        let path = strings(&[start, rest].concat());
        let is_variable = matches!(role, Role::Mention(Namespace::Value))
            && matches!(&path[..], [name] if self.variables.contains(name));
        if !self.at.is_test && !is_variable && !start.is_empty() {
            let line = rest.last().unwrap_or(first).span().start().line;
            let place = Place { file: self.at.file.clone(), line };
            self.module().uses.push(Use { path, role, place });
        }
    }

    fn import(&mut self, mut path: Vec<Ident>, tree: &UseTree, visibility: &Visibility) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.clone());
                return self.import(path, &step.tree, visibility);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.import(path.clone(), tree, visibility));
            }
            UseTree::Name(name) => (Some(&name.ident), None),
            UseTree::Rename(name) => (Some(&name.ident), Some(name.rename.to_string())),
            UseTree::Glob(_) => (None, Some("*".into())),
        };
        path.extend(last.filter(|last| *last != "self").cloned());
        if let Some(name) = alias.or(path.last().map(Ident::to_string)) {
            self.bind(name, visibility, Binding::Import(strings(&path)));
            self.note(&path, Role::Import);
        }
    }

    fn mention(&mut self, path: &syn::Path, namespace: Namespace) {
        if path.leading_colon.is_none() {
            self.note(&idents(path), Role::Mention(namespace));
        }
        path.segments.iter().for_each(|segment| self.visit_path_arguments(&segment.arguments));
    }

    /// The file that `call` includes, if it is an `include!` outside tests.
    fn included(&mut self, call: &syn::Macro) -> Option<PathBuf> {
        if !call.path.is_ident("include") || self.at.is_test {
            return None;
        }
        let name = call.parse_body::<syn::LitStr>().ok();
        if name.is_none() {
            self.error =
                Some(anyhow!("{:?}: cannot follow include!({})", self.at.file, call.tokens));
        }
        Some(self.at.file.parent()?.join(name?.value()))
    }
}

/// `syn` visits a node's attributes first, so these end what `cfg(test)` has begun.
macro_rules! may_be_tests {
    ($($method:ident($node:ident))*) => {$(
        fn $method(&mut self, node: &'a syn::$node) {
            let was_test = self.at.is_test;
            visit::$method(self, node);
            self.at.is_test = was_test;
        }
    )*};
}

impl<'a> Visit<'a> for Reader {
    may_be_tests! {
        visit_impl_item(ImplItem) visit_trait_item(TraitItem) visit_foreign_item(ForeignItem)
        visit_stmt(Stmt) visit_expr(Expr) visit_arm(Arm) visit_fn_arg(FnArg)
        visit_field(Field) visit_field_value(FieldValue) visit_variant(Variant)
    }

    fn visit_attribute(&mut self, attribute: &'a Attribute) {
        self.at.is_test |= attribute.path().is_ident("test")
            || attribute.path().is_ident("cfg")
                && attribute.parse_args().is_ok_and(|c| needs_test(&c));
    }

    fn visit_item(&mut self, item: &'a Item) {
        use Namespace::{Type, Value};
        let outside = self.at.clone();
        visit::visit_item(self, item);
        let defined = match item {
            Item::Const(item) => Some((&item.ident, &item.vis, Value)),
            Item::Static(item) => Some((&item.ident, &item.vis, Value)),
            Item::Fn(item) => Some((&item.sig.ident, &item.vis, Value)),
            Item::Struct(item) => {
                self.bind(item.ident.to_string(), &item.vis, Binding::Item(Value));
                Some((&item.ident, &item.vis, Type))
            }
            Item::Enum(item) => Some((&item.ident, &item.vis, Type)),
            Item::Union(item) => Some((&item.ident, &item.vis, Type)),
            Item::Trait(item) => Some((&item.ident, &item.vis, Type)),
            Item::Type(item) => Some((&item.ident, &item.vis, Type)),
            _ => None,
        };
        if let Some((name, visibility, namespace)) = defined {
            self.bind(name.to_string(), visibility, Binding::Item(namespace));
        }
        self.at = outside;
    }

    fn visit_item_mod(&mut self, item: &'a syn::ItemMod) {
        item.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        if self.at.is_test {
            return;
        }
        let (name, id) = (item.ident.to_string(), self.modules.len());
        let (path, parent) = (format!("{}::{name}", self.module().path), Some(self.at.module));
        self.modules.push(Module { path, parent, ..Module::default() });
        self.bind(name.clone(), &item.vis, Binding::Module(id));
        (self.at.module, self.at.is_in_block) = (id, false);
        self.at.exports_macros |= has(&item.attrs, "macro_use");
        self.at.folder.push(name.trim_start_matches("r#"));
        if let Some((_, items)) = &item.content {
            return items.iter().for_each(|item| self.visit_item(item));
        }
        let file = match path_attribute(&item.attrs) {
            Some(path) => {
                let file = self.at.file.with_file_name(path);
                self.at.folder = file.with_file_name("");
                file
            }
            None if self.at.folder.join("mod.rs").exists() => self.at.folder.join("mod.rs"),
            None => self.at.folder.with_extension("rs"),
        };
        self.read_items(&file);
    }

    fn visit_item_use(&mut self, item: &'a syn::ItemUse) {
        item.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        if item.leading_colon.is_none() {
            self.import(Vec::new(), &item.tree, &item.vis);
        }
    }

    fn visit_item_impl(&mut self, item: &'a syn::ItemImpl) {
        let self_type = match &*item.self_ty {
            syn::Type::Path(named) => idents(&named.path),
            _ => Vec::new(),
        };
        self.at.self_type = self_type.clone();
        visit::visit_item_impl(self, item);
        if item.trait_.is_none() {
            let members = item.items.iter().filter_map(|member| match member {
                ImplItem::Fn(method) => Some(method.sig.ident.to_string()),
                ImplItem::Const(constant) => Some(constant.ident.to_string()),
                _ => None,
            });
            self.note(&self_type, Role::Impl(members.collect()));
        }
    }

    fn visit_item_macro(&mut self, item: &'a syn::ItemMacro) {
        item.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        if let Some(file) = self.included(&item.mac) {
            return self.read_items(&file);
        }
        if let Some(name) = &item.ident {
            let is_far = self.at.exports_macros || has(&item.attrs, "macro_export");
            let binding = if is_far { Binding::FarMacro } else { Binding::Item(Namespace::Macro) };
            self.bind(name.to_string(), &Visibility::Inherited, binding);
        } else if !self.at.is_test {
            let paths = tokens::paths(item.mac.tokens.clone());
            self.module().given_to_macros.extend(paths.iter().map(|(path, _)| path[0].to_string()));
        }
        self.visit_macro(&item.mac);
    }

    fn visit_macro(&mut self, call: &'a syn::Macro) {
        if let Some(file) = self.included(call) {
            let outer = self.at.file.clone();
            self.parse(&file, syn::parse_str::<Expr>)
                .iter()
                .for_each(|value| self.visit_expr(value));
            self.at.file = outer;
        }
        self.mention(&call.path, Namespace::Macro);
        for (path, role) in tokens::paths(call.tokens.clone()) {
            self.note(&path, role);
        }
    }

    fn visit_signature(&mut self, signature: &'a syn::Signature) {
        if !self.at.is_in_block {
            self.variables.clear();
        }
        visit::visit_signature(self, signature);
    }

    fn visit_block(&mut self, block: &'a syn::Block) {
        let (was_in_block, outer) =
            (mem::replace(&mut self.at.is_in_block, true), self.variables.len());
        visit::visit_block(self, block);
        self.at.is_in_block = was_in_block;
        self.variables.truncate(outer);
    }

    /// The value comes first: `let plan = plan();` calls the function.
    fn visit_local(&mut self, local: &'a syn::Local) {
        local.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        local.init.iter().for_each(|value| self.visit_local_init(value));
        self.visit_pat(&local.pat);
    }

    fn visit_pat_ident(&mut self, pattern: &'a syn::PatIdent) {
        let name = pattern.ident.to_string();
        if name.starts_with(char::is_uppercase) {
            self.note(std::slice::from_ref(&pattern.ident), Role::Mention(Namespace::Value));
        } else {
            self.variables.push(name);
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_expr_method_call(&mut self, call: &'a syn::ExprMethodCall) {
        visit::visit_expr_method_call(self, call);
        if matches!(&*call.receiver, Expr::Path(receiver) if receiver.path.is_ident("self")) {
            let path = [Ident::new("Self", call.method.span()), call.method.clone()];
            self.note(&path, Role::Mention(Namespace::Value));
        }
    }

    fn visit_expr_path(&mut self, value: &'a syn::ExprPath) {
        value.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        value.qself.iter().for_each(|owner| self.visit_qself(owner));
        self.mention(&value.path, Namespace::Value);
    }

    fn visit_path(&mut self, path: &'a syn::Path) {
        self.mention(path, Namespace::Type);
    }
}

fn needs_test(condition: &Meta) -> bool {
    match condition {
        Meta::List(list) if list.path.is_ident("all") => list
            .parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)
            .is_ok_and(|all| all.iter().any(needs_test)),
        _ => condition.path().is_ident("test"),
    }
}

fn has(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(name))
}

fn path_attribute(attributes: &[Attribute]) -> Option<String> {
    let attribute = attributes.iter().find(|attribute| attribute.path().is_ident("path"))?;
    match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}

fn idents(path: &syn::Path) -> Vec<Ident> {
    path.segments.iter().map(|segment| segment.ident.clone()).collect()
}

fn strings(path: &[Ident]) -> Vec<String> {
    path.iter().map(Ident::to_string).collect()
}
