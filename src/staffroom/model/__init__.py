"""Plain typed data: masters, submissions, results, limits and errors. Nothing here does I/O."""
