"""Finding a way through a graph, a grid or the states of a world (lecture 06)."""

from gameai.search.searching import Route, Search, Step, astar

__all__ = ["Route", "Search", "Step", "astar"]
