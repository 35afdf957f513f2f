"""Every data file that is read or written: the only place that knows their field names."""
