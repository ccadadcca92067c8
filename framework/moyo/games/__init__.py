"""The games: for each, its rules, notation, record formats and module types."""
