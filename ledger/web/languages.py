"""Which language a request is answered in."""

from fastapi import Request

from ledger.campaign.games import installed_games
from ledger.locales import code_in
from ledger.values.languages import Language

# It holds what the reader switched to.
COOKIE = "warledger-language"


def language_of(request: Request) -> Language:
    """The first of: its form's, the reader's, the link's, the campaign's and the browser's.

    The first and the fourth are known only once the form is read and the campaign opened.
    """
    state = request.state
    wishes = (
        getattr(state, "form_language", None),
        request.cookies.get(COOKIE),
        state.seat and state.seat.language,
        getattr(state, "campaign_language", None),
        *request.headers.get("accept-language", "").split(",", 20),
    )
    return installed_games().language(next(filter(None, map(code_in, filter(None, wishes))), None))
