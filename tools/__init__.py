"""Tools for working on varsieve."""
