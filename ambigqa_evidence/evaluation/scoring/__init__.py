"""Scores of readers and retrievers. They can load text metrics, so a build does not import them."""
