"""The feed of public events that chat bots read, and the operator's webhooks for them."""
