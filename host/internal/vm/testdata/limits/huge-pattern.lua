print(("a"):find(("a?"):rep(1e6)))
