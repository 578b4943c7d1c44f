"""Who sits where: each rule is a function from one room to the next."""
