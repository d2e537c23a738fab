"""Reading characters from other programs and installations. Only `saving` and `preview` need Django."""
