"""What surrounds the views of both apps: middleware, error pages and health checks."""
