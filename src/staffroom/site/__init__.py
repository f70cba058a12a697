"""`staffroom site`: the released lessons as a public site, with a lecture deck for each."""
