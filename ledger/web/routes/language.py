"""A reader's own choice of language, which their browser keeps."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from ledger.locales import code_in
from ledger.web.guard import A_YEAR
from ledger.web.languages import COOKIE
from ledger.web.writes import own_address

router = APIRouter(include_in_schema=False)


@router.get("/language")
def switch(to: str = "", back: str = "/") -> Response:
    response = RedirectResponse(own_address(back), 303)
    if code := code_in(to):
        response.set_cookie(COOKIE, code, max_age=A_YEAR, httponly=True)
    else:
        response.delete_cookie(COOKIE)
    return response
