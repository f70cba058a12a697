"""Find the pairs of submissions that are worth a person's look. Nothing here changes a score."""
