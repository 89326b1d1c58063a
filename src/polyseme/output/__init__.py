"""Writers: tags become a table, JSON Lines, CSV, Parquet, CoNLL-U, a page or a key file."""
