"""What the lines say."""

TICKET_BYTES = 8
HIDDEN_PLACES = 10
