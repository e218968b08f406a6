"""`python -m spider.cli` is the `spider` command."""

from spider.cli import main

if __name__ == "__main__":
    main()
