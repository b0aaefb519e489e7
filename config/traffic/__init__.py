"""Between the event loop and Django: whose request runs when, and which are refused."""
