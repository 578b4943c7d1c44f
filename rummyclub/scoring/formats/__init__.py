"""One module for each way of scoring. `scoring.replay` lists them."""
