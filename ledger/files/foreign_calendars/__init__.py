"""The calendars of other programs, as the fields of ours, each with its own current date."""
