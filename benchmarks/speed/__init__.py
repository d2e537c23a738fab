"""How fast the real server is. docs/speed.md gives the method and the figures."""
