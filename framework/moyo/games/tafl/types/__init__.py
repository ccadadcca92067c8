"""The module types of tafl, in the order of their numbers: evaluator, threats, king, cordon."""
