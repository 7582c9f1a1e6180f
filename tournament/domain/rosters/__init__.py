"""Reading a list of teams as people save and type it.

`files` turns bytes into sheets of rows. `layout` says which rows and columns hold what, `teams` makes an
entry of each row, `checks` merges those, and `reading` joins the steps. A column is used only on evidence.
Without any it is asked about, and what cannot be read at all is a `Refusal`.
"""
