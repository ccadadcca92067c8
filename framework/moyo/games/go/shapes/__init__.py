"""The shapes that players have names for. `pictures` draws them, and `naming` finds them."""
