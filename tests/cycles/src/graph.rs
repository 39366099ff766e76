//! Finds the cycles among the children of each module.

use std::collections::{BTreeMap, HashSet, VecDeque};

use crate::model::{Dependency, Id, Module, lineage};

/// From sibling to sibling, each with the first dependency that makes it.
type Edges = BTreeMap<Id, BTreeMap<Id, Dependency>>;

/// Describes short cycles, enough of them to name every module that is on one.
pub fn cycles(modules: &[Module], dependencies: Vec<Dependency>) -> Vec<String> {
    let mut edges = Edges::new();
    for dependency in dependencies {
        if let Some((from, to)) = siblings(modules, dependency.from, dependency.to) {
            edges.entry(from).or_default().entry(to).or_insert(dependency);
        }
    }
    let (mut named, mut found) = (HashSet::new(), Vec::new());
    for &start in edges.keys() {
        if !named.contains(&start)
            && let Some(cycle) = shortest_cycle(&edges, start)
        {
            named.extend(cycle.iter().copied());
            found.push(describe(modules, &edges, &cycle));
        }
    }
    found
}

/// Where the ways from the root to the two modules part. `None` if one holds the other.
fn siblings(modules: &[Module], from: Id, to: Id) -> Option<(Id, Id)> {
    let [from, to] = [from, to].map(|id| lineage(modules, id).collect::<Vec<_>>());
    from.into_iter().rev().zip(to.into_iter().rev()).find(|(from, to)| from != to)
}

/// Begins and ends with `start`.
fn shortest_cycle(edges: &Edges, start: Id) -> Option<Vec<Id>> {
    let (mut seen, mut ways) = (HashSet::new(), VecDeque::from([vec![start]]));
    while let Some(way) = ways.pop_front() {
        for &next in edges.get(way.last()?).into_iter().flat_map(BTreeMap::keys) {
            let longer = [&way[..], &[next]].concat();
            if next == start {
                return Some(longer);
            }
            if seen.insert(next) {
                ways.push_back(longer);
            }
        }
    }
    None
}

fn describe(modules: &[Module], edges: &Edges, cycle: &[Id]) -> String {
    let name = |id: &Id| modules[*id].path.trim_start_matches("crate::");
    let mut text = cycle.iter().map(name).collect::<Vec<_>>().join(" -> ");
    for pair in cycle.windows(2) {
        let Dependency { from, to, place, cause } = &edges[&pair[0]][&pair[1]];
        let (file, line) = (place.file.display(), place.line);
        text += &format!("\n  {} needs {}: `{cause}` at {file}:{line}", name(from), name(to));
    }
    text
}
