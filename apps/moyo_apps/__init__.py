"""What people run: the command line, and the trainer behind `moyo train`."""
