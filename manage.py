#!/usr/bin/env python
from server.__main__ import main

if __name__ == "__main__":
    main()
