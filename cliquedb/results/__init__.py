"""The results that users hold. Each reads its run, and prints as its command's summary."""
