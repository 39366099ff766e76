//! What a module says, as plain data. Nothing here changes a module.

pub mod bound;
pub mod leaves;
pub mod varyings;
