"""Sphinx's settings."""

import spadeslib

project = "spadeslib"
author = "The spadeslib authors"
copyright = "2026, the spadeslib authors"  # noqa: A001
release = spadeslib.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
exclude_patterns = ["_build"]
html_theme = "furo"
myst_heading_anchors = 3
