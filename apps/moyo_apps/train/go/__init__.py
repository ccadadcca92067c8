"""Go's trainers. All of them start from the professional games in the `library`.

network                      the network, distilled from a larger one
shape, keenness              the patterns, for the prior and for the playouts
openings, sightings          the joseki dictionary and the fuseki book
reading, guide_fitting       the guides of the tactical readers
life, life_games             the judge of life and death
safety                       the weights of classical safety, and of attack
council                      the weights of the advisers
"""
