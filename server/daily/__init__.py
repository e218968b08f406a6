"""A sealed deal a day for each suit count, with its leaderboards."""
