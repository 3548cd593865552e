"""Which Warledger this is, and which stored format it writes."""

RELEASE = "0.2.0"

# Raise it with any new table, column, stored type or stored version.
FORMAT = 2
