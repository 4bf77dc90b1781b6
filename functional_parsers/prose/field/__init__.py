"""A named value in a form: a `name: value` line, a JSON member or a tag."""
