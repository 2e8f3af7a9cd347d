"""What screens are made of: a canvas, controls and their focus."""
