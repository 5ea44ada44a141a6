"""What is computed about one graph: its clique counts, and a file for each family of measures."""
