from moyo import implements
from moyo.games.go import Bond, Chains, Connection, Groups


@implements(Groups)
def links(chains: Chains, connection: Connection) -> Groups:
    """Join the chains that cannot be cut apart."""
    safe = [link.ends for link in connection.links if link.status is Bond.CONNECTED]
    return Groups.joining(chains, safe)
