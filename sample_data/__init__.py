"""Two synthetic fields, and the seeded generator that writes them."""
