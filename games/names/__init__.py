"""What a name may be, and which names look alike. Pure, and standard library only."""
