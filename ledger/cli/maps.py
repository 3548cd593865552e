"""`map`."""

import typer

maps = typer.Typer()
