"""A reader's own choice of language, which their browser keeps."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from ledger.locales import code_in
from ledger.web.languages import COOKIE
from ledger.web.writes import own_address

router = APIRouter(include_in_schema=False)

_A_YEAR = 365 * 24 * 3600


@router.get("/language")
def switch(to: str = "", back: str = "/") -> Response:
    response = RedirectResponse(own_address(back), 303)
    if code := code_in(to):
        response.set_cookie(COOKIE, code, max_age=_A_YEAR, httponly=True)
    else:
        response.delete_cookie(COOKIE)
    return response
