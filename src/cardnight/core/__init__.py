"""What every game shares: cards, shuffles, errors, positions and how a house rule is declared."""
