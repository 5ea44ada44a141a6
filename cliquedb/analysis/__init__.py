"""What is computed about one network."""
