"""The methods of networks and snapshots, one module to a subject."""
