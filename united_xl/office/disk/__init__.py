"""The league's folder: where its files are, and how they are written and moved without loss."""
