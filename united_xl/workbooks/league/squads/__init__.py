"""Squad sheets: in a takeover each manager types his own club, and the GM accepts it."""
