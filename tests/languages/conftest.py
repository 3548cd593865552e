import pytest

from tests.languages.pseudo import pseudo_language
from tests.web.conftest import fought, room, war  # noqa: F401


@pytest.fixture
def pseudo():
    with pseudo_language() as language:
        yield language
