"""Kinds of bug that were written without sight of the kit, and that it was not tuned on."""

import contextlib
import json
import re

import functional_parsers as fp

from .correct import Bug, of_the_value


def _reply(text):
    return fp.strip_think(text) or ""


def _strips_the_marker_as_a_set(form):
    """`lstrip(marker)` where `removeprefix(marker)` was meant."""
    return of_the_value(lambda a: (form.opener + a).lstrip(form.opener))(form)


def _decodes_json(answer):
    with contextlib.suppress(ValueError, RecursionError):
        return str(json.loads(answer))
    return answer


def _ignores_a_failed_find(form):
    """The -1 of `rfind` is used as a position, so a reply needs no opener."""
    opener = form.opener.strip()

    def read(text):
        reply = _reply(text)
        if opener in reply:
            return form.read(text)
        return form.read(form.opener + reply[reply.rfind(opener) + len(opener) :])

    return read


def _pairs_the_last_opener_with_the_first_closer(form):
    opener, closer = form.opener.strip(), form.closer.strip()

    def read(text):
        reply = _reply(text)
        start, end = reply.rfind(opener), reply.find(closer)
        if start < 0 or end < 0:
            return None
        return reply[start + len(opener) : end].strip() or None

    return read if closer else None


def _needs_a_final_newline(form):
    """The pattern ends in a newline, which the last line of a reply lacks."""

    def read(text):
        return form.read(_reply(text).rpartition("\n")[0])

    return None if form.closer else read


def _runs_past_its_line(form):
    opener = form.opener.strip()

    def read(text):
        _, found, rest = _reply(text).rpartition(opener)
        return (found and rest.strip()) or None

    return None if form.closer else read


def _removes_only_closed_reasoning(form):
    """Reasoning that was cut off, or that the prompt opened, is read as the reply."""

    def read(text):
        head, *pieces = text.split("<think>")
        reply = head + "".join(piece.split("</think>", 1)[-1] for piece in pieces)
        return (form.answers(reply) or [None])[-1] or None

    return read


def _keeps_the_last_answer_it_saw(form):
    """A variable outlives the call, so a reply with no answer gets that of the one before."""
    last = None

    def read(text):
        nonlocal last
        last = form.read(text) or last
        return last

    return read


BUGS: dict[str, Bug] = {
    "strips the marker as a set of characters": _strips_the_marker_as_a_set,
    "splits at a colon": of_the_value(lambda a: a.split(":")[-1].strip()),
    "stops at a less-than sign": of_the_value(lambda a: a.partition("<")[0].strip()),
    "removes Markdown emphasis everywhere": of_the_value(lambda a: re.sub(r"[*_`]", "", a)),
    "strips a minus as a bullet": of_the_value(lambda a: a.lstrip("- ")),
    "expands backslash escapes": of_the_value(
        lambda a: a.replace("\\n", "\n").replace("\\t", "\t")
    ),
    "decodes what looks like JSON": of_the_value(_decodes_json),
    "strips every line": of_the_value(
        lambda a: "\n".join(line.strip() for line in a.split("\n")), needs_lines=True
    ),
    "ignores a failed find": _ignores_a_failed_find,
    "pairs the last opener with the first closer": _pairs_the_last_opener_with_the_first_closer,
    "needs a final newline": _needs_a_final_newline,
    "runs past its line": _runs_past_its_line,
    "removes only closed reasoning": _removes_only_closed_reasoning,
    "keeps the last answer it saw": _keeps_the_last_answer_it_saw,
}
