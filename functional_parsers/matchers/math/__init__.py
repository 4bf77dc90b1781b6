"""`math_match`: equal text, then a reader and a small evaluator."""
