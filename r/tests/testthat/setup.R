options(varsieve.threads = 2)
