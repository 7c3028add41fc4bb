"""What an instructor writes: course.toml, the notebooks and the solutions."""
