"""What a family must supply, and the parts that several families share."""
