"""Go's module types, one to a file. Start with `chains`, and then `tactics`."""
