"""What MediaWiki itself answers on every wiki: parser functions and variables."""
