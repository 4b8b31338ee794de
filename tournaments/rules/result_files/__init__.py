"""Reads past results from the rows of a spreadsheet."""
