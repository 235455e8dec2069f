from guessbot.cli import main

raise SystemExit(main())
