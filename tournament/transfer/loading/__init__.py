"""Loading an export as a whole event: it is read and checked in full before anything is written."""
