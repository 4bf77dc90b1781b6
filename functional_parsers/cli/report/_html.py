"""A page's file: its template, its script and its compressed rows, in one."""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from ...runs._blocks import Table
from ...runs._display import counted
from ...runs._summary import accuracy_text
from ...runs.files._output import written_whole

MAX_PACKED = 15 << 20  # bytes of compressed rows, which make a page of 20 MB
MAX_UNPACKED = 100 << 20
# Rows that were asked for by number may fill this much: a browser's longest string is 512 MB.
MAX_ASKED_FOR = 400 << 20
_FOLDER = Path(__file__).with_name("page")
_SCRIPTS = ("differences.js", "cards.js", "list.js")
_GZIP = 31


class Packed(NamedTuple):
    text: str
    items: int
    is_full: bool  # whether items were left out for their size


def packed(items: Iterable[Any], asked_for: bool = False) -> Packed:
    """The first items, as many as fit in a page, as gzipped JSON Lines in Base64."""
    packer, data, size, count = zlib.compressobj(wbits=_GZIP), bytearray(), 0, 0
    most, most_packed = (MAX_ASKED_FOR,) * 2 if asked_for else (MAX_UNPACKED, MAX_PACKED)
    is_full = False
    for item in items:
        if is_full := size > most or len(data) > most_packed:
            break
        # A lone surrogate becomes its JSON escape.
        line = f"{json.dumps(item, ensure_ascii=False)}\n".encode(errors="backslashreplace")
        data += packer.compress(line)
        size, count = size + len(line), count + 1
    return Packed(base64.b64encode(data + packer.flush()).decode(), count, is_full)


def write(path: Path, template: str, rows: Packed, facts: dict[str, Any], **values: Any) -> None:
    """`facts` are for the page's script, and `values` for its template."""
    script = "\n".join((_FOLDER / name).read_text("utf-8") for name in _SCRIPTS)
    page = (
        _templates()
        .get_template(template)
        .render(
            **values,
            rows=rows,
            facts=facts | {"by": values["by"]},
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
    )
    with written_whole(path) as file:
        file.write(page.encode(errors="backslashreplace"))


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    templates.filters |= {
        "accuracy": accuracy_text,
        "counted": counted,
        "figure": "{:,}".format,
        "share": "{:.1%}".format,
        "words": lambda name: name.replace("_", " "),
    }
    templates.tests["table"] = lambda block: isinstance(block, Table)
    return templates
