"""The compiled search. Any change to this folder compiles it again."""
