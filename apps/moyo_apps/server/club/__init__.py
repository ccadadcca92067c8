"""The game server. Start with `club`, which holds it together, and then `table`, one live game.

People and programs arrive as visitors (`members`) through `sockets` or `otp`, once `accounts`
has let them in by the `routes`. They make `calls`: meet in the `lobby`, agree `terms` through
`challenges` or `tournaments`, and take `seats`, perhaps opposite the server's own `engines`.

Everything runs on the event loop, and nothing is told to anyone until the `ledger` has it on disk.
`archive` and `ratings` are what it keeps of games. `limits` says how much the server takes on.
`events` are what a table tells its audience, over each visitor's `connection`.
"""
