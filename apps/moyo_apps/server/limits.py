"""What one server takes on. docs/limits.md lists these."""

CONNECTIONS = 10_000
CONNECTIONS_FROM_AN_ADDRESS = 256  # other than loopback
STUCK_SECONDS = 30  # and up to twice as long, for a request to arrive or a reply to be read
UPLOAD_BYTES = 64 * 2**20
MESSAGE_BYTES = 2**18
RECORD_NODES = 200_000
LISTED_GAMES = 50_000  # of an uploaded collection
RULES_LENGTH = 4000  # characters
MOVES_AT_ONCE = 4000
COMMENT_LENGTH = 50_000
OPEN_GAMES = 16
IDLE_SECONDS = 30  # after which a game that nobody uses is closed
VIEWERS = 64
WAITING_CALLS = 32  # for one engine, and from one viewer
UNREAD_EVENTS = 1000  # after which a viewer is dropped
MOVE_SECONDS = 60
MOVE_VISITS = 100_000
ANALYSIS_SECONDS = 120  # of live analysis at one position
REVIEWED_MOVES = 4000
SOLVING_SECONDS = 8  # after which a solution gets no more side variations
