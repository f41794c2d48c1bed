"""Data types shared by source readers, analysis, stores and queries."""
