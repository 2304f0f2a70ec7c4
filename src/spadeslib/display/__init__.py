"""Games, sheets and reports as text, HTML and SVG. Text is plain ASCII, which prints anywhere."""
