"""Whole games: rounds, totals, records, and the catalogue of presets and rules files."""
