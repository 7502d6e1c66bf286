"""The VBA of the master and of the form's macro edition, as text, and its builder."""
