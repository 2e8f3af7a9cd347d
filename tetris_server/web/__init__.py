"""What the server answers over HTTP: the browser client, its catalog and replays."""
