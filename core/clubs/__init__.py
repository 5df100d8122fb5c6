"""Teams and their names: which team a name means, what is known of real clubs, and which teams can be compared."""
