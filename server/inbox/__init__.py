"""What is waiting for a player, in their challenges and tournaments."""
