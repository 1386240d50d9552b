"""What the units cost in area."""
