"""One module per capability of `Collection`."""
