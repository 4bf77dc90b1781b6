"""What `Judged` is made of: the prompt, the call, and the reading of the verdict."""
