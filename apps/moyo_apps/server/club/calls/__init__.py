"""What a visitor can ask for. Whoever calls acts as the member that their connection logged in.

Start with `declaring`. Importing `meeting`, `tables` and `tournaments` fills `CALLS`.
"""

from moyo_apps.server.club.calls import meeting, tables, tournaments
from moyo_apps.server.club.calls.declaring import CALLS

__all__ = ["CALLS", "meeting", "tables", "tournaments"]
