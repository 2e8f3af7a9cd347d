from tetris_client.cli.client import main

if __name__ == "__main__":
    raise SystemExit(main())
