"""An episode of searches and then an answer, which is paid only if the episode is well formed."""

import functional_parsers as fp

search = fp.Format(
    "<think>{thought}</think>\n<search>{query}</search>\n<information>{found}</information>"
)
episode = fp.Format(
    "{searches}<think>{thought}</think>\n<answer>{answer}</answer>", searches=search.many(at_most=4)
)
accuracy = fp.Reward(fp.pipe(episode, fp.Key("answer")), fp.phrase_match)
reward = fp.gated(accuracy, by=episode.reward())

if __name__ == "__main__":
    looked = {"thought": "I should look.", "query": "capital of Norway", "found": "It is Oslo."}
    text = episode.write({"searches": [looked], "thought": "Found it.", "answer": "Oslo"})
    print(text, reward.grade(text, ["Oslo", "Christiania"]).score, sep="\n")
