"""Scoring a game of real cards."""
