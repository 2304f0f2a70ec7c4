"""Reports on rule variants: ``validate`` and ``compare``."""
