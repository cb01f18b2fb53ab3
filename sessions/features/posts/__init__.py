"""What is said at the table: formatting a post, its picture, and editing or deleting it."""
