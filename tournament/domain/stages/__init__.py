"""The kinds of stage, as pure functions: what has happened so far in, what can be played now out."""
