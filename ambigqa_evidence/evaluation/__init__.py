"""Statistics of evidence files, their differences, and scores of the systems that use them."""
