//! The names in the cache folder, which the layer writes and `meshemu uninstall` removes.

/// The folder of mesh pipelines' code. Each file is named by a module identifier, in hexadecimal.
pub const MODULES: &str = "modules";
pub const MODULE_SUFFIX: &str = "module";
/// Starts the name of the mark of a driver on which the layer has begun the trial of barycentrics.
pub const TRIED: &str = "barycentrics-tried-";
/// Starts the name of the mark of a driver that has failed the trial of barycentrics.
pub const FAILED_TRIAL: &str = "barycentrics-failed-";
