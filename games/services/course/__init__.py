"""What the course remembers: answers, exams and mistakes at a table."""
