"""An episode of searches and then an answer, which is paid only if the episode is well formed."""

import functional_parsers as fp

search = fp.Format("<think>{thought}</think>\n<search>{query}</search>")
searched = fp.Format(
    "<think>{thought}</think>\n<search>{query}</search>\n<information>{found}</information>",
    found=str | None,
)
answer = fp.Format("<think>{thought}</think>\n<answer>{answer}</answer>")
episode = fp.Format(
    "{searches}<think>{thought}</think>\n<answer>{answer}</answer>",
    searches=searched.many(at_most=4),
)
as_one_text, as_messages = episode.reward(), (search | answer).reward()


def well_formed(completion, **row):
    """Among messages, what was found has a message of its own, and the model must not write it."""
    has_turns = not isinstance(completion, str) and len(fp.all_turns(completion)) > 1
    return as_messages(completion, **row) if has_turns else as_one_text(completion, **row)


reward = fp.gated(fp.Reward(episode.field("answer"), fp.phrase_match), by=well_formed)

if __name__ == "__main__":
    looked = {"thought": "I should look.", "query": "capital of Norway", "found": "It is Oslo."}
    text = episode.write({"searches": [looked], "thought": "Found it.", "answer": "Oslo"})
    print(text, reward.grade(text, ["Oslo", "Christiania"]).score, sep="\n")
