"""An episode of searches and then an answer, which is paid only if the episode is well formed."""

import functional_parsers as fp

MAX_SEARCHES = 4
search = fp.Format("<think>{thought}</think>\n<search>{query}</search>")
searched = fp.Format(
    "<think>{thought}</think>\n<search>{query}</search>\n<information>{found}</information>",
    found=str | None,
)
answer = fp.Format("<think>{thought}</think>\n<answer>{answer}</answer>")
episode = fp.Format(
    "{searches}<think>{thought}</think>\n<answer>{answer}</answer>",
    searches=searched.many(at_most=MAX_SEARCHES),
)


def well_formed(completion, **row):
    """Among messages, what was found has a message of its own, and the model must not write it."""
    if isinstance(completion, str) or len(turns := fp.all_turns(completion)) < 2:
        return episode.reward()(completion, **row)
    *searches, last = turns
    are_searches = all(search.reward()(turn, None) for turn in searches)
    return len(searches) <= MAX_SEARCHES and are_searches and answer.reward()(last, None)


reward = fp.gated(fp.Reward(episode.field("answer"), fp.phrase_match), by=well_formed)

if __name__ == "__main__":
    looked = {"thought": "I should look.", "query": "capital of Norway", "found": "It is Oslo."}
    text = episode.write({"searches": [looked], "thought": "Found it.", "answer": "Oslo"})
    print(text, reward.grade(text, ["Oslo", "Christiania"]).score, sep="\n")
