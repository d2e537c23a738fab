"""MEGS in the tracker."""
