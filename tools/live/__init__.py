"""What the scripts and tests that run Floof beside other programs share."""
