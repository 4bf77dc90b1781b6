"""Short ways to write messages."""


def assistant(content, **more):
    return {"role": "assistant", "content": content, **more}


def user(content):
    return {"role": "user", "content": content}
