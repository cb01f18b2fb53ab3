"""Home-made games: a definition, which is plain data, becomes an ordinary `Game`.

`definition` says what can be written, `file` reads and writes it as TOML, and `drafts` holds one
while it is edited. `checking` names its mistakes, and `building` makes the game out of the rules in
`playing`. `language` reads formulas and conditions. The other modules say what their names mean.
"""
