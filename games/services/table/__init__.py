"""Commands at a table. `play.py` shows the steps that each of them takes."""
