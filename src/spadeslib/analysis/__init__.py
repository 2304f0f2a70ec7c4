"""Reports on rule variants, and the invariants that every variant keeps."""
