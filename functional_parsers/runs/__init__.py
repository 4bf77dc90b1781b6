"""Files of completions to samples, summaries and comparisons."""
