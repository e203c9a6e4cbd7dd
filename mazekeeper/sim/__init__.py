"""A drawn table: for the demo, the tests, the samples and for training the networks."""
