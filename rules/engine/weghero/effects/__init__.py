"""What powers do. Each module is one kind of effect, and `kind` says what a kind must bring."""
