"""Running a student's notebook within limits and, where there is one, inside a sandbox.

`notebook.LiveNotebook` is the way in. Nothing is imported here, since every kernel loads this file.
"""
