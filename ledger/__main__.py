"""The `warledger` command."""

import gc

from ledger import cli


def main() -> None:
    # Neither modules nor events form garbage cycles, and looking for some slows both by a fifth.
    gc.set_threshold(200_000)
    try:
        cli.main.main()
    finally:
        # Python would otherwise walk over everything once more on its way out.
        gc.freeze()


if __name__ == "__main__":
    main()
