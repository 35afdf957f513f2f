"""Templates that build tables, such as infoboxes and episode lists. They give text only when tables are kept."""
