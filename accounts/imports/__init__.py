"""What every import has in common: its record, and who is who. `tournaments/importing/` runs one."""
