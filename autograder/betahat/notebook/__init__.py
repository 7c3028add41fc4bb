"""What a student sees: `lesson`, cards and figures. A hand-out carries this folder too."""
