"""Making, entering and ending matches. Play itself goes through `services/table/`."""
