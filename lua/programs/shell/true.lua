return { names = "true :", syntax = "succeeds any-words" }
