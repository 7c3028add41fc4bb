"""All that a student's notebook imports. A hand-out carries a copy of this folder, so it
may import only itself, IPython, numpy, pandas, matplotlib and scikit-learn."""
