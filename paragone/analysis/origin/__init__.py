"""Estimate who painted a work and when, with probabilities that the collection calibrates."""
