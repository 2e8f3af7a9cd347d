from tetris_server.cli import main

raise SystemExit(main())
