"""What passes between the GM and the managers: arrivals, deadlines, mail and the press."""
