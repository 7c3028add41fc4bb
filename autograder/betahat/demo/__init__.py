"""Synthetic students, for the demo, the tests and the benchmarks."""
