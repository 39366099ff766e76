//! The paths among a macro's tokens, which have no syntax that could be parsed.

use proc_macro2::{Delimiter, Ident, Spacing, TokenStream, TokenTree};

use crate::model::{Namespace, Role};

pub fn paths(stream: TokenStream) -> Vec<(Vec<Ident>, Role)> {
    let mut found = Vec::new();
    scan(stream, &[], &mut found);
    found
}

/// `prefix` is the path before the braces of a `use`, if the stream is inside them.
fn scan(stream: TokenStream, prefix: &[Ident], found: &mut Vec<(Vec<Ident>, Role)>) {
    let tokens: Vec<_> = stream.into_iter().collect();
    let mark = |at: usize| match tokens.get(at) {
        Some(TokenTree::Punct(mark)) => Some((mark.as_char(), mark.spacing())),
        _ => None,
    };
    let is = |at: usize, wanted: char| mark(at).is_some_and(|mark| mark.0 == wanted);
    let is_separator = |at: usize| mark(at) == Some((':', Spacing::Joint)) && is(at + 1, ':');
    let mut next = 0;
    while let Some(token) = tokens.get(next) {
        let before = next.wrapping_sub(1);
        next += 1;
        let first = match token {
            TokenTree::Ident(first) => first,
            TokenTree::Group(group) => {
                scan(group.stream(), &[], found);
                continue;
            }
            _ => continue,
        };
        let mut path = [prefix, std::slice::from_ref(first)].concat();
        while is_separator(next)
            && let Some(TokenTree::Ident(segment)) = tokens.get(next + 2)
        {
            path.push(segment.clone());
            next += 3;
        }
        let is_member = is(before, '.') && !is(before.wrapping_sub(1), '.');
        let is_field = is(next, ':') && !is_separator(next);
        if is_member || is_field || is(before, '\'') || is(before, '$') && first != "crate" {
            continue;
        }
        let braces = |at: usize| match tokens.get(at) {
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => Some(group),
            _ => None,
        };
        let follows_impl =
            matches!(tokens.get(before), Some(TokenTree::Ident(word)) if word == "impl");
        let role = if is_separator(next)
            && let Some(group) = braces(next + 2)
        {
            scan(group.stream(), &path, found);
            next += 3;
            continue;
        } else if follows_impl && braces(next).is_some() {
            Role::Impl(Vec::new())
        } else if is(next, '!') && !is(next + 1, '=') {
            Role::Mention(Namespace::Macro)
        } else if path.len() > 1 || first.to_string().starts_with(char::is_uppercase) {
            Role::Import
        } else {
            Role::Mention(Namespace::Value)
        };
        found.push((path, role));
    }
}
