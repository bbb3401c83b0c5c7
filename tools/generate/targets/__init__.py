"""Each module here has `files(verbs)`, which maps paths under the root to their text."""
