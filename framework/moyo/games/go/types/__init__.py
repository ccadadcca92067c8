"""Go's module types, one to a file. By number: board, evaluator, chains, ladders, tactics, safety."""
