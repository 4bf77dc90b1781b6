"""Opening what users have stored: saved text, and the pickles of every release."""
