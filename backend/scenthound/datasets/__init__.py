"""Files in; a typed table and an import report out."""
