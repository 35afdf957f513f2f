"""Handlers for the templates of English Wikipedia, a family a file."""
