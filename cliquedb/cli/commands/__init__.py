"""One module per command. Each has a click command named `command`, and imports little."""
