"""The file formats behind `files.read_book`: nothing else in the engine knows them."""
