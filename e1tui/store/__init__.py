"""The decisions on disk. A warm lookup imports `history`, so this file imports nothing."""
