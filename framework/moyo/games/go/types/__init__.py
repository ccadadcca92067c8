"""Go's module types, one to a file. By number: evaluator, chains, ladders, tactics, safety."""
