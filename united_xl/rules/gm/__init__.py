"""The GM's powers. Each takes one entry, and raises Illegal if it is faulty."""
