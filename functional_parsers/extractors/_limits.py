"""Past these, a value is no answer. Python's own work on it would not be linear."""

MAX_DEPTH = 200
MAX_DIGITS = 4000
MAX_EXPONENT = 4000

TOO_DEEP = f"the JSON is more than {MAX_DEPTH} levels deep"
TOO_LARGE = f"a number has over {MAX_DIGITS:,} digits or an exponent beyond ±{MAX_EXPONENT:,}"
