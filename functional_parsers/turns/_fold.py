"""The split of reasoning from reply, as a fold over pieces of text.

All that comes before the last marker is reasoning. So text that was taken for the reply is moved
to the reasoning when a marker follows it, and no character is handled more than twice. With
`leading`, only a block that opens the text is reasoning, and every other marker is text.
"""

from typing import Any, Literal, NamedTuple

from ..text._noise import trim
from ._dialects import HEADERS, PLAIN_ENGLISH, Dialect
from ._markers import Markers, markers_of

Kind = Literal["reasoning", "reply", "reset"]
Blocks = Literal["any", "leading", "no more"]  # Which blocks of reasoning may still open.
Delta = tuple[Kind, str]
Chain = tuple[Any, str] | None  # A list that grows without being copied: (the rest, the last piece)
BETWEEN_BLOCKS = "\n\n"


def joined(chain: Chain) -> str:
    pieces = []
    while chain:
        chain, piece = chain
        pieces.append(piece)
    return "".join(reversed(pieces))


class State(NamedTuple):
    markers: Markers
    inside: bool  # Reasoning is open.
    blocks: Blocks
    closed: bool = False  # A closing marker has been seen.
    reasoning: Chain = None
    reply: Chain = None
    started: bool = False  # This block has had text other than white space.
    spaces: Chain = None  # White space waits until it is known not to end its block.
    held: str = ""  # So does text that may be the start of a marker.


def beginning(dialect: str | Dialect, prefilled: bool, leading: bool) -> State:
    """The state before any text."""
    return State(markers_of(dialect), prefilled, "leading" if leading else "any")


def advance(state: State, chunk: str, is_last: bool) -> tuple[State, list[Delta]]:
    """The state after one more piece of text, and what that piece adds to each side."""
    text, position = state.held + chunk, 0
    deltas: list[Delta] = []
    hold = -1
    while True:
        if position > hold:
            hold = len(text) if is_last else state.markers.unsure_from(text, position)
        marker = state.markers.any.search(text, position)
        if not marker or marker.start() >= hold:
            state = _add(state, text[position:hold], deltas)
            return (
                state if state.held == text[hold:] else state._replace(held=text[hold:])
            ), deltas
        state = _add(state, text[position : marker.start()], deltas)
        position = marker.end()
        if marker[0] in state.markers.dropped:
            continue
        if state.blocks == "leading" and state.started and not state.inside:
            # What is not text, such as a turn's header, may stand before the block.
            if trim(joined(state.reply)):
                state = state._replace(blocks="no more")
            elif marker[0] in state.markers.openers:
                state = state._replace(reply=None, spaces=None, started=False)
                deltas.append(("reset", ""))
        if _is_text(state, marker[0]):
            state = _add(state, marker[0], deltas)
        else:
            before, state = state.markers, _turn(state, marker[0], deltas)
            hold = hold if state.markers is before else -1


def _is_text(state: State, marker: str) -> bool:
    """Whether `leading` makes mere text of an opener or a closer here."""
    if state.blocks == "any":
        return False
    markers, opens_the_text = state.markers, state.blocks == "leading" and not state.started
    if marker in markers.openers:
        return not opens_the_text
    if not state.inside:
        return not (opens_the_text and marker in HEADERS)
    return bool(markers.deciding) and marker not in markers.deciding  # plain English


def _add(state: State, text: str, deltas: list[Delta]) -> State:
    if not state.started:
        text = text.lstrip()
    words = text.rstrip()
    if not words:
        return state._replace(spaces=(state.spaces, text)) if text else state
    spaces = (None, text[len(words) :]) if len(words) < len(text) else None
    markers, inside, blocks, closed, reasoning, reply, started, earlier_spaces, held = state
    words = joined(earlier_spaces) + words
    if inside:
        words = words if started or not reasoning else BETWEEN_BLOCKS + words
        reasoning = reasoning, words
    else:
        reply = reply, words
    deltas.append(("reasoning" if inside else "reply", words))
    return State(markers, inside, blocks, closed, reasoning, reply, True, spaces, held)


def _turn(state: State, marker: str, deltas: list[Delta]) -> State:
    """The state after a marker that opens or closes reasoning."""
    markers, reasoning = state.markers, state.reasoning
    if state.reply:
        withdrawn = BETWEEN_BLOCKS * bool(reasoning) + joined(state.reply)
        reasoning = reasoning, withdrawn
        deltas += [("reset", ""), ("reasoning", withdrawn)]
    opens, closed = marker in markers.openers, state.closed
    if marker in markers.deciding:  # What looked like a closer before was plain English.
        markers, closed = markers_of(markers.deciding[marker]), False
    elif markers.deciding and state.blocks == "leading" and marker in PLAIN_ENGLISH.opener:
        markers = markers_of(PLAIN_ENGLISH)
    blocks: Blocks = "any" if state.blocks == "any" else "no more"
    return State(markers, opens, blocks, closed or not opens, reasoning)
