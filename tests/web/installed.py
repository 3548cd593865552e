"""For .ci/run: PROGRAM, as installed from the wheel, serves CAMPAIGN with its templates and files."""

import sys

from tests.web.serving import enter, serving

if __name__ == "__main__":
    program, campaign = sys.argv[1:]
    with serving(campaign, program=[program]) as server, server.client() as client:
        enter(client, server.first_line)
        assert 'id="roster"' in client.get("/").raise_for_status().text
        for name in ("war-room.css", "war-room.js"):
            assert client.get(f"/static/{name}").raise_for_status().text
    print("The war room is served.")
