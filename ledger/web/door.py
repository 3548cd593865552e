"""The page that a link opens. Its token is in the fragment, which no proxy ever sees or logs."""

from base64 import b64encode
from hashlib import sha256
from html import escape

from fastapi.responses import HTMLResponse

from ledger.values.addresses import DOOR
from ledger.values.languages import Language
from ledger.values.messages import say

_SCRIPT = f"""
const say = (text) => (document.getElementById("say").textContent = text);
async function enter() {{
  const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? "";
  const headers = {{ Authorization: `Bearer ${{token}}` }};
  const reply = await fetch("{DOOR}", {{ method: "POST", headers }});
  if (reply.ok) location.replace((await reply.json()).goto);
  else say(await reply.text());
}}
const tryToEnter = () => enter().catch(() => say(document.getElementById("silent").textContent));
addEventListener("hashchange", tryToEnter);
tryToEnter();
"""
_DIGEST = b64encode(sha256(_SCRIPT.encode()).digest()).decode()
_POLICY = (
    f"default-src 'none'; script-src 'sha256-{_DIGEST}'; connect-src 'self'; "
    "style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
)


def bare_page(language: Language, text: str) -> str:
    """For whoever is not in yet, and so is served no style sheet."""
    return (
        f'<!doctype html><html lang="{language.code}">'
        '<meta name="viewport" content="width=device-width">'
        '<meta name="color-scheme" content="light dark"><title>Warledger</title>'
        '<link rel="icon" href="data:,"><p id="say" style="font: 1.1rem/1.5 system-ui; '
        'max-width: 32rem; margin: 3rem auto; padding: 1rem">'
        f"{escape(language.word(text), quote=False)}</p>"
    )


def door(language: Language) -> HTMLResponse:
    needs, silent = (
        say("This needs JavaScript."),
        say("The war room does not answer. Try again soon."),
    )
    page = (
        bare_page(language, say("Opening the war room."))
        + f"<noscript><center>{escape(language.word(needs))}</center></noscript>"
        + f'<p id="silent" hidden>{escape(language.word(silent))}</p>'
    )
    return HTMLResponse(
        f"{page}<script>{_SCRIPT}</script>", headers={"Content-Security-Policy": _POLICY}
    )
