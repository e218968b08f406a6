"""The races and tournaments whose creators have chosen to list them."""
