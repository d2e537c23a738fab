"""The forms that change a fight. A request's `do` names its form."""
