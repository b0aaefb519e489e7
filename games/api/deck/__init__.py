"""The deck API, which has the routes of deckofcardsapi.com."""
