"""The `warledger` command."""

import gc
import os
import sys

from ledger import cli


def main() -> None:
    if sys.argv[1:] in (["--version"], ["--help"]) and cli.at_once.answered(sys.argv[1]):
        return
    # Neither modules nor events form garbage cycles, and looking for some slows both by a fifth.
    gc.set_threshold(200_000)
    # Pydantic would look through every installed package for plugins, which we have no use for.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        cli.main.main()
    finally:
        # Python would otherwise walk over everything once more on its way out.
        gc.freeze()


if __name__ == "__main__":
    main()
