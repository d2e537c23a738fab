"""How fast the real server is. docs/developers/speed.md gives the method and the figures."""
