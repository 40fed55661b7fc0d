"""From submissions to marks, a gradebook and reports. `run.grade` is the way in."""
