"""What befell one thing, and why a value is what it is."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.questions.past import (
        annals,
        asking,
        careers,
        history,
        reasons,
        steps,
        traces,
        trends,
    )
else:
    __getattr__ = modules_of(__name__)
