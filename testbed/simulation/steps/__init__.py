"""What people do in an evening. Each module lists its steps, with how often they are taken."""
