"""Fuzzers for the readers and the server. See docs/fuzzing.md."""
