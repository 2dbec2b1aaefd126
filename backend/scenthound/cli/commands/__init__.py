"""One module for each command, found by its file name.

A module's docstring is its line in `scenthound --help`, and its function `command` is a Typer
command. A parameter annotated with a pydantic model stands for one option for each of its fields.
Heavy libraries are imported inside the function, so that help stays quick.
"""
