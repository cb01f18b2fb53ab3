"""What a feature needs in order to put its things in a campaign's file, and read them back."""
