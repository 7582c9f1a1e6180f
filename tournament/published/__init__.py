"""What the room may see. Phones, the projector, print and the API all read from here."""
