"""Search-and-replace edits, which are right if they turn the row's `source` into the reference."""

import functional_parsers as fp

edits = fp.Format(
    "<<<<<<< SEARCH\n{old}\n=======\n{new}\n>>>>>>> REPLACE",
    old=fp.verbatim,
    new=fp.verbatim,
    pick="all",
)


def reward(completion, answer, source):
    """Each edit must find its text exactly once."""
    found = edits(completion) or ()
    for edit in found:
        if source.count(edit["old"]) != 1:
            return 0.0
        source = source.replace(edit["old"], edit["new"])
    return float(bool(found) and source == answer)


if __name__ == "__main__":
    text = edits.write({"old": "    return 1", "new": "    return 2"})
    print(reward(text, "def two():\n    return 2\n", source="def two():\n    return 1\n"))
