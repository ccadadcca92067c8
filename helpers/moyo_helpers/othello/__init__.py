"""What the modules of Othello share."""
