"""Tool calls in any order, with credit for each argument that is right."""

import functional_parsers as fp

one_call = fp.FieldMatch(partial=True, city=fp.phrase_match)
reward = fp.Reward(fp.tool_calls, fp.SetMatch(one_call, partial=True))

if __name__ == "__main__":
    text = '<tool_call>{"name": "forecast", "arguments": {"city": "oslo", "days": 2}}</tool_call>'
    print(reward(text, [{"name": "forecast", "arguments": {"city": "Oslo", "days": 3}}]))
