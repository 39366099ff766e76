//! Follows each name to the module that defines it.

use std::collections::HashMap;

use crate::model::{Binding, Dependency, Id, Module, Name, Namespace, ROOT, Role, Use, lineage};

pub fn dependencies(modules: &[Module]) -> Vec<Dependency> {
    let mut resolver = Resolver { modules, open: Vec::new(), guesses: false };
    let uses = modules
        .iter()
        .enumerate()
        .flat_map(|(id, module)| module.uses.iter().map(move |used| (id, used)));
    let mut resolved = Vec::new();
    for (from, used) in uses {
        resolved.extend(resolver.targets(from, used).into_iter().map(|to| (from, used, to)));
    }

    let mut members = HashMap::new();
    for (from, used, target) in &resolved {
        if let (Role::Impl(names), Target::Item { module, name, .. }) = (&used.role, target) {
            members.extend(names.iter().map(|member| ((*module, *name, member.as_str()), *from)));
        }
    }

    let mut found = Vec::new();
    for (from, Use { path, role, place }, target) in resolved {
        let (to, implementer) = match target {
            Target::Module(module) => (module, None),
            Target::Item { module, name, member } => {
                (module, member.and_then(|member| members.get(&(module, name, member))))
            }
            Target::Foreign => continue,
        };
        let is_impl = matches!(role, Role::Impl(_));
        let cause = format!("{}{}", if is_impl { "impl " } else { "" }, path.join("::"));
        let edges =
            [Some((from, to)), is_impl.then_some((to, from)), implementer.map(|&to| (from, to))];
        for (from, to) in edges.into_iter().flatten() {
            found.push(Dependency { from, to, place: place.clone(), cause: cause.clone() });
        }
    }
    found
}

#[derive(Clone, Copy)]
enum Target<'a> {
    Module(Id),
    /// `member` is the segment after the item's own, if the path goes on.
    Item {
        module: Id,
        name: &'a str,
        member: Option<&'a str>,
    },
    /// Of another crate.
    Foreign,
}

struct Resolver<'a> {
    modules: &'a [Module],
    /// The look-ups under way, since imports may go round in a circle.
    open: Vec<(Id, &'a str, Namespace)>,
    /// Whether a name that a module gives to a macro counts as defined there.
    guesses: bool,
}

impl<'a> Resolver<'a> {
    fn targets(&mut self, from: Id, used: &'a Use) -> Vec<Target<'a>> {
        let namespaces = match &used.role {
            Role::Import => &[Namespace::Type, Namespace::Value, Namespace::Macro],
            Role::Mention(namespace) => std::slice::from_ref(namespace),
            Role::Impl(_) => &[Namespace::Type],
        };
        // A lone name that is not found is more likely the prelude's, or a variable in a macro.
        let may_be_made = used.path.len() > 1
            && matches!(used.path[0].as_str(), "crate" | "super" | "self")
            || matches!(used.role, Role::Impl(_));
        for guesses in [false, may_be_made] {
            self.guesses = guesses;
            let found = namespaces.iter().filter_map(|&space| self.path(from, &used.path, space));
            let found: Vec<_> = found.collect();
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    fn path(&mut self, from: Id, path: &'a [String], last: Namespace) -> Option<Target<'a>> {
        let mut target = Target::Module(from);
        for (index, segment) in path.iter().enumerate() {
            let at = match target {
                Target::Module(at) => at,
                Target::Item { module, name, .. } => {
                    return Some(Target::Item { module, name, member: Some(segment) });
                }
                Target::Foreign => break,
            };
            let is_last = index + 1 == path.len();
            let namespace = if is_last { last } else { Namespace::Type };
            target = match (segment.as_str(), namespace) {
                ("crate", Namespace::Type) => Target::Module(ROOT),
                ("self", Namespace::Type) => target,
                ("super", Namespace::Type) => Target::Module(self.modules[at].parent?),
                (name, _) => match self.name(at, name, namespace, from) {
                    Some(found) => found,
                    None if namespace == Namespace::Macro => self.far_macro(name)?,
                    None if index == 0 && !is_last && name.starts_with(char::is_lowercase) => {
                        Target::Foreign
                    }
                    // A macro has made it, and its name.
                    None if index > 0 && self.guesses => {
                        Target::Item { module: at, name, member: None }
                    }
                    None => return None,
                },
            };
        }
        Some(target)
    }

    /// What `name` means in the module `at`, as seen from the module `viewer`.
    fn name(
        &mut self,
        at: Id,
        name: &'a str,
        namespace: Namespace,
        viewer: Id,
    ) -> Option<Target<'a>> {
        if self.open.contains(&(at, name, namespace)) {
            return None;
        }
        self.open.push((at, name, namespace));
        let module = &self.modules[at];
        let is_inside = lineage(self.modules, viewer).any(|id| id == at);
        let item = Target::Item { module: at, name, member: None };
        // Only a `use` can give a `macro_rules!` a visibility.
        let is_visible =
            |bound: &&Name| is_inside || !bound.is_private || namespace == Namespace::Macro;
        let mut named = module.names.iter().filter(|bound| bound.text == name).filter(is_visible);
        let found = named.find_map(|bound| match &bound.binding {
            Binding::Module(id) => (namespace == Namespace::Type).then_some(Target::Module(*id)),
            Binding::Item(own) => (*own == namespace).then_some(item),
            Binding::FarMacro => (namespace == Namespace::Macro).then_some(item),
            Binding::Import(path) => self.path(at, path, namespace),
        });
        let found = found.or_else(|| {
            module.names.iter().filter(|bound| bound.text == "*").filter(is_visible).find_map(
                |glob| {
                    let Binding::Import(path) = &glob.binding else { return None };
                    let Target::Module(source) = self.path(at, path, Namespace::Type)? else {
                        return None;
                    };
                    self.name(source, name, namespace, at)
                },
            )
        });
        self.open.pop();
        found.or((self.guesses && module.given_to_macros.contains(name)).then_some(item))
    }

    fn far_macro(&self, name: &'a str) -> Option<Target<'a>> {
        let is_it = |bound: &Name| bound.text == name && matches!(bound.binding, Binding::FarMacro);
        let module = self.modules.iter().position(|module| module.names.iter().any(is_it))?;
        Some(Target::Item { module, name, member: None })
    }
}
