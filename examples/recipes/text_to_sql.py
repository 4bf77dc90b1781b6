"""A query is right if it gives the reference's rows, on a read-only copy of the row's database."""

import asyncio
import sqlite3
from collections import Counter
from contextlib import closing

import functional_parsers as fp

RECURSIVE = 33  # SQLite's code for WITH RECURSIVE, which has no name in Python 3.10
READS = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, RECURSIVE}
MAX_STEPS, MAX_ROWS, MAX_BYTES = 10**7, 10**5, 2**28


def only_reads(action, *_):
    return sqlite3.SQLITE_OK if action in READS else sqlite3.SQLITE_DENY


def rows_of(query, database):
    """`database` is the SQL that builds the tables."""
    with closing(sqlite3.connect(":memory:")) as copy:
        copy.executescript(database)
        copy.execute(f"PRAGMA hard_heap_limit = {MAX_BYTES}")  # for all SQLite in this process
        copy.set_authorizer(only_reads)
        copy.set_progress_handler(lambda: True, MAX_STEPS)  # True stops the query.
        cursor = copy.execute(query)
        if cursor.description is None:
            raise ValueError("it selects nothing")
        return cursor.fetchmany(MAX_ROWS)


def is_ordered(query):
    """Whether the query has an ORDER BY outside all brackets."""
    before, found, _ = " ".join(query.lower().split()).rpartition("order by")
    return bool(found) and before.count("(") == before.count(")")


async def same_rows(query, reference, database):
    wanted = await asyncio.to_thread(rows_of, reference, database)
    try:
        given = await asyncio.to_thread(rows_of, query, database)
    except (sqlite3.Error, sqlite3.Warning, ValueError, MemoryError) as error:
        return False, f"the query failed: {error}"
    if is_ordered(reference):
        return given == wanted
    return Counter(given) == Counter(wanted)


reward = fp.Reward(fp.CodeBlock("sql"), same_rows)

if __name__ == "__main__":
    cities = "CREATE TABLE city (name, size); INSERT INTO city VALUES ('Oslo', 700), ('Bodø', 50);"
    wanted = "SELECT name FROM city WHERE size > 100"
    for query in ("SELECT name FROM city ORDER BY size DESC LIMIT 1", "DROP TABLE city"):
        print(asyncio.run(reward.agrade(f"```sql\n{query}\n```", wanted, database=cities)))
