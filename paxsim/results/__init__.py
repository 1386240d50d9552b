"""The results folder, its rows, and the writing of tables."""
