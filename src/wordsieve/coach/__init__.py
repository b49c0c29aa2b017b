"""What a player gets: advice, hints, corrections, reviews, the journal and screenshots."""
