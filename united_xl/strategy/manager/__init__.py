"""The computer manager. Start at `orders.py`."""
