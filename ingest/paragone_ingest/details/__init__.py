"""Build the detail index of a published edition: encode, index, discover, synchronise."""
