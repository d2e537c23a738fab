"""factory-boy factories, one module for each area."""
