"""The map as a picture."""

from ledger.campaign.base import Base


class Maps(Base):
    pass
