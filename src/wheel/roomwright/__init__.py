"""Lets `python -m roomwright` run the program, even where pip put it in a folder that is not on the PATH."""
