"""Three plugins: a `life_and_death` in `trial`, a new type in `cuts`, and `connect_four`."""
