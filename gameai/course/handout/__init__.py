"""Handing the course out: to one student's folder, or as a kit for a class."""
