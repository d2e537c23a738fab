"""WEG HERO in the tracker."""
