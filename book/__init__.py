"""Events in, speech out, and the pad."""
