"""Runs the benchmarks, and turns their JSON into pages of tables and plots."""
