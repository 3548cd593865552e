"""Pure folds of events into the world. They run no rule and roll no dice."""

# Importing it keeps the old paths of moved modules working.
from ledger import moved  # noqa: F401
