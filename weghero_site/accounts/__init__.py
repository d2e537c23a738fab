"""Who is signed in: accounts, first-run set-up and passwords."""
