"""What people type: rules, filters, settings and accounts."""
