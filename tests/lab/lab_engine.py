"""A GTP engine that passes, and otherwise answers as its arguments say: COMMAND=REPLY.

The replies `die` and `hang` are acted out. `log=FILE` notes each request.
"""

import sys
import time
from pathlib import Path

replies = {"name": "Puppet", "genmove": "pass"} | dict(x.split("=", 1) for x in sys.argv[1:])
replies["list_commands"] = "\n".join([*replies, "time_settings"])
for line in sys.stdin:
    if "log" in replies:
        with Path(replies["log"]).open("a") as log:
            log.write(line)
    reply = replies.get(line.split()[0], "")
    if reply == "die":
        sys.exit("\x1b[31mout of cheese")
    if reply == "hang":
        time.sleep(600)
    print(f"= {reply}\n", flush=True)
    if line.startswith("quit"):
        break
