"""What every grid game gets: its board, an evaluator that knows nothing, and the search."""
