"""Pages and sheets: feedback, the report, exports and the site."""
