"""The odds page, and the charts that it shares with the tracker."""
