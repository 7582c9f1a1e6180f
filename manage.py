#!/usr/bin/env python3
from tournament.cli import main

if __name__ == "__main__":
    main()
