"""Which worker takes a new connection, and what happens when it has no room for one.

A worker imports this before Django is set up, so nothing here may need the apps.
"""
