"""The routes of tournaments. A club's is 404 for anyone but a member."""
