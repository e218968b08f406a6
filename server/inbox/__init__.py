"""What is waiting for a player: challenges, tournaments, and rulings on their results."""
