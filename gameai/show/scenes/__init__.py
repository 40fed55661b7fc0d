"""The lectures' scenes: one module for each world or algorithm that is drawn."""
