"""An engine that notes what it hears, and answers each `play` with the next of its arguments."""

import sys

diary, greeting, *answers = sys.argv[1:]
print(greeting.replace(";", "\n"), flush=True)
with open(diary, "a", buffering=1) as notes:  # noqa: PTH123
    for line in sys.stdin:
        notes.write(line)
        if line.startswith("goodbye"):
            break
        if line.startswith("play"):
            print(answers.pop(0).replace(";", "\n"), flush=True)
