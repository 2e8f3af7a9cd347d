"""What a Python bot is shown. Programs import these names from `tetris_client.bots`."""
