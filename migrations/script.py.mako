"""${message}"""

import sqlalchemy as sa
from alembic import op
${imports + "\n" if imports else ""}
revision = "${up_revision}"
down_revision = "${down_revision}"


def upgrade() -> None:
    # Never rewrite an entry, and raise FORMAT in ledger/values/release.py.
    ${upgrades if upgrades else "pass"}
