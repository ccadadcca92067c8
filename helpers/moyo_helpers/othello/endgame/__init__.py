"""Perfect play to the end of a game of Othello. Start with `solver`, then `search`.

The search plays and rates moves in `children`, consults the evaluator in `guessing`, keeps `bounds`
in a table, and hands the smallest nodes to `last_few` and `last_three`. Each thread has a `reader`,
and `crew` is how they share the work. `answers` serves the `endgame` module.
"""
