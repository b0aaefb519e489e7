"""What runs beside the requests: sockets that push the table, and the loop that keeps time."""
