"""The trials of `scripts/soak`."""
