"""The games. Start with `base`, which has positions, and `game_type`, which has the rest of a game.

go, othello, tafl            each game's rules, notation, record formats and module types
grid                         a small game from two kernels
notation, presentation       the parts of a `GameType` that name and show things
record, problem              a game with its variations, and a problem with its solution
files, collection, sgf       reading and writing that the games' formats share
evaluation                   an evaluator, as the alpha-beta search takes it
"""
