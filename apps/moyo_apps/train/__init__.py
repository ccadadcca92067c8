"""What `moyo train` runs: the trainers of every file that Moyo has learned, by game."""
