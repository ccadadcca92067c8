"""What tafl's modules share. Start with `adapter`, which is tafl as the alpha-beta search sees it.

`areas` works on whole sets of squares at once, over a rule set's `terrain`. With them `terms`
measures a position, `written` says what the measures are worth, and `network` corrects that by
what self-play has taught. `prover` proves forced wins, and `blockade` reads cordons and forts.
"""
