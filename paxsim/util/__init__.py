"""Names, text, paths, folders and the content cache. gem5's Python imports some of it."""
