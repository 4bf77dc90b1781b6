"""Reading prose in four stages: `_segments`, mentions (`_kind`), `_rules` and `_ranking`."""
