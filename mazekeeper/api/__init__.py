"""What is offered to other programs."""
