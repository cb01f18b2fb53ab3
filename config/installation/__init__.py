"""What makes a server itself, whichever process or folder it runs from."""
