"""Fights at the table: their actions, panel and forecast. The rules are in `rules.combat`."""
