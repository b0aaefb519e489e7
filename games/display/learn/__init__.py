"""The words and figures of the Learn pages."""
