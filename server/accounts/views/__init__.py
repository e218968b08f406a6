"""The routes by which players get in, and look after their accounts."""
