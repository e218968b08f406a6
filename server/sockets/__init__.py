"""What every WebSocket shares: who is calling, and delivery of the full current state."""
