"""The GM's forecast page, and the processes that play its fights, a short batch for each request."""
