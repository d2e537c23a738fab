"""Reading characters from other programs and installations. Only `preview` and `saving` need Django."""
