"""The plug-in behind formgrader's buttons. Each classroom's nbgrader_config.py names it."""
