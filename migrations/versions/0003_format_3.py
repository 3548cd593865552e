"""Format 3 adds stored types, which older releases cannot read. No table changes."""

revision = "3"
down_revision = "2"


def upgrade() -> None:
    pass
