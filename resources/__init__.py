"""Rule sets, the rule book, fonts and icons."""
