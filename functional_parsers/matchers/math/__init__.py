"""`math_match`: equal text, then a small evaluator, then math-verify in a worker process."""
