"""The blackboard: modules that analyse a position, each from the results of others.

It knows no game. Read in this order:

What an author writes
    types, implementations, questions   the declarations
    advice, drawing, choice             what results hold
    memo, state, effort                 what a module may ask for besides other results

What is to run
    hooks, registry                     finding all that is declared, and checking it
    lineup, options, graph              what is chosen, and the order in which it runs

Running it
    blackboard, analysis                the way in, and what comes out
    scheduler, pool, stragglers         one pass over the graph, on threads, by a deadline
    call, helpers, faults               one module's run, its helpers, and the blame if it fails
    workers, worker_process             the same in another process
    warm_up                             compiling before any clock runs

Keeping and telling the results
    findings, codec, versions           in memory and in the game file, until the code changes
    claims, explanation                 why a move, in words
    replies, as_data                    answers as text, and an analysis as JSON
"""
