"""Vocabularies and serializers for the export formats."""
