"""The GM's forecast page. The fights are played in another process, a short batch for each request."""
