import sys

from logitlab.cli.main import main

sys.exit(main())
