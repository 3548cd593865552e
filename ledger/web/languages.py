"""Which language a request is answered in."""

from fastapi import Request

from ledger.campaign.games import installed_games
from ledger.locales import code_in
from ledger.values.languages import Language

# It holds what the reader switched to.
COOKIE = "warledger-language"


def language_of(request: Request) -> Language:
    """The first of: a posted form's, the reader's, the address's, the link's, the campaign's and
    the browser's. A form's and a campaign's are known only once those have been read.
    """
    state = request.state
    wishes = (
        getattr(state, "form_language", None),
        request.cookies.get(COOKIE),
        request.query_params.get("language"),
        state.seat and state.seat.language,
        getattr(state, "campaign_language", None),
        *request.headers.get("accept-language", "").split(",", 20),
    )
    return installed_games().language(next(filter(None, map(code_in, filter(None, wishes))), None))
