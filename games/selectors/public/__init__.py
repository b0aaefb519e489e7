"""The one public view: no hole card, no undealt card and no live seed."""
