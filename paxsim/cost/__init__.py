"""What the units cost in area and delay."""
