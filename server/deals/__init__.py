"""Open and sealed deals, and the pool of proven ones."""
