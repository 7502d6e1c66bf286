"""The inbox: unpacking what came, deciding which orders count, and filing them."""
