"""The blackboard: modules that analyse a position, each from the results of others.

It knows no game. Read in this order:

    types, implementations   what an author declares
    advice, drawing, choice  what results hold
    memo, state, effort      what an implementation may ask for besides other results
    registry, lineup, graph  from all that is declared to what runs, and in which order
    blackboard, scheduler    running it, on demand
    claims, explanation      why a move, in words
    call, findings, workers  one module's run; where it is kept; in another process
"""
