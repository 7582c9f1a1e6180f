"""An event's settings as a director types them."""
