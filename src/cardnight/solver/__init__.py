"""Golf Solitaire, exactly."""
