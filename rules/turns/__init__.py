"""Who is in a fight and whose turn it is: the part of fights that every rule may look at."""
