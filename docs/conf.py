"""Sphinx's settings."""

import sys
from pathlib import Path

import spadeslib

sys.path.append(str(Path(__file__).parent))

project = "spadeslib"
author = "The spadeslib authors"
copyright = "2026, the spadeslib authors"  # noqa: A001
release = spadeslib.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "generated"]
exclude_patterns = ["_build"]
html_theme = "furo"
html_title = f"spadeslib {release}"
myst_heading_anchors = 3

add_module_names = False
autodoc_member_order = "bysource"
maximum_signature_line_length = 80
python_display_short_literal_types = True
toc_object_entries_show_parents = "hide"

nitpicky = True
# The build needs no network, so other projects' names are not linked.
nitpick_ignore_regex = [
    ("py:class", r"(collections\.abc|concurrent\.futures|hypothesis|numpy|os|random)\..*"),
    # The private classes that the Gymnasium environments have, and an enum of Gymnasium.
    ("py:class", r".*\.(SingleEnv|SpadesVectorEnv|AutoresetMode)"),
    # The types of the arrays in a ViewArrays.
    ("py:class", r"(.*\.)?(Flags|Integers|ArrayLike|NDArray|(Trick|Sheet)Arrays)|np\..*"),
]
