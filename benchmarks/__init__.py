"""Times varsieve beside the peers that are installed."""
