"""The felt and the controls, as pages and pushes show them."""
