"""Writes the files that repeat the core's option schema, so that an option is declared once."""
