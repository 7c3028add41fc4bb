"""The page that an instructor reads before the next class."""
