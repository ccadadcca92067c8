"""KataGo's JSON analysis protocol, which KaTrain speaks. Start with `engine`.

`queries` checks what arrives, `rules` matches KataGo's rules to ours, `lanes` keeps searches in
order, and `replies` words their results.
"""
