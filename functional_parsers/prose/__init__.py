"""Reading prose in four stages: `text._reply`, mentions (`_kind`), `_rules` and `_ranking`."""
