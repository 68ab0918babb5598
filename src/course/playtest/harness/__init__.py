"""Runs a student's program inside Python, and tells the playtest what it does at each prompt.

It needs no terminal, no fork and no signal, so it works alike on Linux, macOS and Windows.
"""
