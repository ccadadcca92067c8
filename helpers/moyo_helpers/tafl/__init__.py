"""What tafl's modules share. Start with `adapter`, which is tafl as the alpha-beta search sees it.

areas, area_instructions, terrain   whole sets of squares at once, and a rule set as such sets
terms, written                      the measures of a position, and what they are worth
network, learned                    what self-play has taught, as a correction of that
forcing, player                     the moves that the search tries first, and its choice
prover, proof, dangers              forced wins
sightings, blockade, walls          what can be seen without search: captures, cordons and forts
"""
