"""What people run: the `cli`, the `server` and its page in `web`, and the trainers in `train`."""
