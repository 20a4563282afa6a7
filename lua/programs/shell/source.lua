return { names = "source .", role = "source", syntax = "options-first same-shell" }
