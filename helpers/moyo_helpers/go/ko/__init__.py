"""Ko fights. Start with `fight`, which makes the whole result.

`stakes` values a ko, and `threats` finds what each side can threaten.
"""
