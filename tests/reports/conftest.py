from tests.games.last_war.conftest import mapped_campaign, peace, war

__all__ = ["mapped_campaign", "peace", "war"]
