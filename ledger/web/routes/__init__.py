"""One module for each part of the war room. Each has a `router`, and is found by itself."""
