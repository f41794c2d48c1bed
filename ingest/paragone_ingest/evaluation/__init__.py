"""`paragone evaluate`: influence recall, style scores and the blind rating sheet."""
