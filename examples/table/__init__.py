"""A web game of Spades. Every rule comes from spadeslib; this is only tables, seats and sockets."""
