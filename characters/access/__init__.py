"""One function for each kind of object: 404 for an outsider, 403 for a member who may not."""
