"""The library behind the game AI course. Import the part you need, such as `gameai.trees`."""
