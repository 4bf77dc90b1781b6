"""What any reader needs to know about a reply's text, said once. All of it is private."""
