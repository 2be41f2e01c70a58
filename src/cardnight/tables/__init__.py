"""Seats and turns at a served table. No web framework is known here."""
