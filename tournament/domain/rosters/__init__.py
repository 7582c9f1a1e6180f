"""Reading a list of teams as people save and type it.

`files` turns bytes into sheets of rows, `layout` and `roles` say what each column holds, `teams` makes the
teams, and `checks` points out what is odd. `reading` joins those steps. Whatever has to be guessed
becomes a warning, and whatever cannot be is a `Refusal`.
"""
