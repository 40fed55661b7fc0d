"""The lectures' scenes. Each public module is named after the world or technique that it draws."""
