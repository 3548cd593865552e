"""Players' links, and what has been published to them."""

from ledger.campaign.base import Base


class Players(Base):
    pass
