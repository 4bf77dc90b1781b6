"""A loss mask for an agent's episode, with 0 for each token that the search engine wrote."""

import functional_parsers as fp

OPENER, CLOSER = "<information>", "</information>"
observations = fp.Format(OPENER + "{found}" + CLOSER, found=fp.verbatim, pick="all")


def loss_mask(text, offsets):
    """`offsets` has each token's place: a tokenizer gives it for `return_offsets_mapping=True`."""
    # One more closer ends an observation that was cut off.
    found = [one["found"] for one in observations.spans(text + CLOSER) or ()]
    observed = [(start - len(OPENER), end + len(CLOSER)) for start, end in found]
    return [
        int(not any(start < its_end and its_start < end for start, end in observed))
        for its_start, its_end in offsets
    ]


if __name__ == "__main__":
    text = "<search>Norway</search><information>It is Oslo.</information><answer>Oslo</answer>"
    offsets = [(at, at + 1) for at in range(len(text))]  # a token for each character
    mask = loss_mask(text, offsets)
    print("".join(token if is_kept else "." for token, is_kept in zip(text, mask, strict=True)))
