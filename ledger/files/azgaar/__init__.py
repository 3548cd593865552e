"""A world from Azgaar's Fantasy Map Generator, as a scenario. It loads the geometry library."""
