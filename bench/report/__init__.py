"""Runs the benchmarks, and turns their JSON into tables and plots."""
