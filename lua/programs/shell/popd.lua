return { role = "popd", syntax = "succeeds any-words" }
