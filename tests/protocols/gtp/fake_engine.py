"""A GTP engine that does as it is told: `fake_engine.py LOG [COMMAND=BEHAVIOUR]...`.

It logs each request. A behaviour is a reply, a refusal if it starts with ?, or a fault below.
"""

import os
import subprocess
import sys
import time

BASE = ["name", "version", "list_commands", "quit", "boardsize", "clear_board", "komi", "play"]
SLEEPER = [sys.executable, "-S", "-c", "import time; time.sleep(60)"]


def serve(requests, say, log, behaviours):
    replies = dict.fromkeys(BASE, "") | {"name": "Fake", "version": "1.0"} | behaviours
    replies["list_commands"] = replies["list_commands"] or "\n".join(replies)
    for request in requests:
        log(request.strip())
        command = request.split()[0]
        reply = replies.get(command, "?unknown command")
        if reply == "die":
            print("out of cheese", file=sys.stderr, flush=True)
            os._exit(3)
        elif reply == "hang":
            time.sleep(60)
        elif reply == "flood":
            say("= ")
            while True:
                say("x" * 2**16)
        elif reply == "babble":
            while True:
                say("thinking\n")
                time.sleep(0.01)
        elif reply == "chatter":
            print("noise\n" * 50_000, file=sys.stderr, flush=True)
            say("===== banner =====\r\n\r\nloading\r\n= one\r\ntwo\r\n\r\n")
        elif reply in ("spawn", "detach"):
            say(f"= {subprocess.Popen(SLEEPER, start_new_session=reply == 'detach').pid}\n\n")
        else:
            say(f"? {reply[1:]}\n\n" if reply.startswith("?") else f"= {reply}\n\n")
        if command == "quit":
            return


if __name__ == "__main__":
    with open(sys.argv[1], "a", buffering=1) as file:  # noqa: PTH123 (pathlib is slow to import)
        serve(
            sys.stdin,
            lambda text: print(text, end="", flush=True),
            lambda line: print(line, file=file),
            dict(word.split("=", 1) for word in sys.argv[2:]),
        )
