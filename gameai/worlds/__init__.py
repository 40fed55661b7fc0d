"""Small seeded games with no graphics.

A brain is any function from an observation to an action, such as a tree's `decide`.
"""
