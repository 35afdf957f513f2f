"""The package version, apart from the rest so that any module can import it."""

__version__ = "0.3.0"
