"""Format 2 adds stored types, which older releases cannot read. No table changes."""

revision = "2"
down_revision = "1"


def upgrade() -> None:
    pass
