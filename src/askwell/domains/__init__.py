"""The games that askwell knows. Nothing in the core imports from here."""
