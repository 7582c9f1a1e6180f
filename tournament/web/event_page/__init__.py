"""The event's page, the front page, logos and the stream overlay, with the host's forms for them."""
