"""The tables as queries see them. The migrations make the log's; `caches` makes the others."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, LargeBinary, MetaData, Table, Text

_NUMBER = BigInteger().with_variant(Integer(), "sqlite")

LOG = MetaData()
CACHES = MetaData()

campaign = Table(
    "campaign",
    LOG,
    Column("id", _NUMBER, primary_key=True, autoincrement=False),
    Column("format", Integer, nullable=False),
    Column("seed", Text, nullable=False),
    # No hash chain can show that its own end is missing, so the end is noted here.
    Column("last_entry", _NUMBER, nullable=False),
    Column("last_hash", Text, nullable=False),
    # A trigger clears this when anything takes from the subject index.
    Column("indexed", Boolean, nullable=False),
)

entries = Table(
    "entries",
    LOG,
    Column("number", _NUMBER, primary_key=True, autoincrement=False),
    Column("timeline", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("command", Text, nullable=False),
    Column("remarks", Text),
    Column("author", Text, nullable=False),
    Column("recorded_at", Text, nullable=False),
    Column("why", Text),
    Column("release", Text, nullable=False),
    Column("key", Text),
    Column("request", Text),
    Column("topic", Text),
    Column("pending", Integer, nullable=False),
    Column("parent", _NUMBER),
    Column("stretch", _NUMBER),
    Column("origin", _NUMBER),
    Column("head", _NUMBER, nullable=False),
    Column("undo", _NUMBER),
    Column("redo", _NUMBER),
    Column("day", _NUMBER, nullable=False),
    Column("first_position", _NUMBER, nullable=False),
    Column("last_position", _NUMBER, nullable=False),
    Column("hash", Text, nullable=False),
)

events = Table(
    "events",
    LOG,
    Column("position", _NUMBER, primary_key=True, autoincrement=False),
    Column("entry", _NUMBER, nullable=False),
    Column("kind", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("body", Text, nullable=False),
)

# The block comes first, so that an append touches only the last few pages of the index.
subjects = Table(
    "subjects",
    CACHES,
    Column("block", _NUMBER, primary_key=True, autoincrement=False),
    Column("subject", _NUMBER, primary_key=True),
    Column("position", _NUMBER, primary_key=True),
    sqlite_with_rowid=False,
)

snapshots = Table(
    "snapshots",
    CACHES,
    Column("position", _NUMBER, primary_key=True, autoincrement=False),
    Column("edition", LargeBinary, nullable=False),
    Column("seal", LargeBinary, nullable=False),
    Column("world", LargeBinary, nullable=False),
)

kept_rows = Table(
    "kept_rows",
    CACHES,
    Column("position", _NUMBER, primary_key=True, autoincrement=False),
    Column("seal", LargeBinary, nullable=False),
    Column("packed", LargeBinary, nullable=False),
)
