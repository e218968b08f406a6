"""Clubs: private groups, with the dailies among their members and a table for each month."""
