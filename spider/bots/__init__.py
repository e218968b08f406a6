"""The bot kit: write one function, from a view to moves, and play it anywhere."""
