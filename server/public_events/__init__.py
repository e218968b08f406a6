"""The feed of public events, and the operator's webhooks and chats for them."""
