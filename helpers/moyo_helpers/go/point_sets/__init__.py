"""`sets` of points as bits, for Python and for kernels, where they are vector `instructions`."""
