"""SQL and migrations. It stores rows and knows no rules."""
