"""`players`."""

import typer

players = typer.Typer()
