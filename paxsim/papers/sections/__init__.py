"""The report's sections that compare a study with the papers."""
