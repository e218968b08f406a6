"""What is shown of a tournament: names, counts and times, never a card or a move."""
