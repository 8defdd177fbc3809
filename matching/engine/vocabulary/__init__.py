"""What a lexicon does to names, for the people who edit it. No run depends on anything here."""
