"""Ko fights: `stakes` values a ko, and `threats` finds what each side can threaten."""
