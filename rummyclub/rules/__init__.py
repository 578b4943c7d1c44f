"""Cards, tiles, melds and verdicts, and the rule sets that drive them."""
