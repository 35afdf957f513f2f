"""{{convert}}: a measurement and its conversions."""
