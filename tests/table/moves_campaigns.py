"""Another campaign in the same folder, which the table must not notice."""

from pathlib import Path

from tests.table.moves import move


@move(1)
def restore_a_copy_beside_it(table):
    if not Path(table.campaign.label).is_file():
        return
    backup = table.gm.get("/files/backup").content
    copy = table.gm.post("/do/restore", files={"file": ("backup.db", backup)}).url.params
    elsewhere = {"campaign": copy["campaign"]}
    assert table.gm.get("/api/questions/players/list", params=elsewhere).json()["links"] == []
    table.gm.post("/do/advance", params=elsewhere, data={"days": 1})
