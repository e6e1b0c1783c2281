from tomn.cli.main import main

raise SystemExit(main())
