//! Sends the layer's log to standard error or a file, and its errors to debug messengers too.

use std::fs::File;
use std::sync::Mutex;

use meshemu_manifest::Settings;
use tracing::Level;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::fmt::writer::BoxMakeWriter;
use tracing_subscriber::prelude::*;

use crate::messenger::Forward;

/// The first instance's settings hold for as long as the library stays loaded. The subscriber is
/// this library's own: a host program in Rust has a separate copy of `tracing`.
pub fn start(settings: &Settings) {
    let filter = settings
        .log
        .as_ref()
        .and_then(|filter| filter.parse().ok())
        .unwrap_or(Targets::new().with_default(Level::WARN));
    let file = settings
        .log_file
        .as_ref()
        .map(|path| (path, File::options().create(true).append(true).open(path)));
    let (writer, failure) = match file {
        Some((_, Ok(file))) => (BoxMakeWriter::new(Mutex::new(file)), None),
        Some((path, Err(error))) => (BoxMakeWriter::new(std::io::stderr), Some((path, error))),
        None => (BoxMakeWriter::new(std::io::stderr), None),
    };
    let format = tracing_subscriber::fmt::layer().with_writer(writer).without_time();
    let errors = Forward.with_filter(LevelFilter::ERROR);
    let _already_started = tracing::subscriber::set_global_default(
        tracing_subscriber::registry().with(format.with_filter(filter)).with(errors),
    );
    tracing::info!("meshemu {} is on: {settings:?}", env!("CARGO_PKG_VERSION"));
    if let Some((path, error)) = failure {
        tracing::warn!("cannot open MESHEMU_LOG_FILE {path:?}: {error}");
    }
}
