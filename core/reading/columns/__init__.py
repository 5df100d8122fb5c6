"""Cells to rows: the header, what each column is for, and one row for each match."""
