"""Rule variants as data: the options, their checks and the presets."""
