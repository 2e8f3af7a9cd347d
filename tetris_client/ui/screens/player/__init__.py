"""Who is playing: their name, badge, controls and devices, and taking turns."""
