#!/usr/bin/env python
from server.manage import main

if __name__ == "__main__":
    main()
