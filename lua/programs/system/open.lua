return { names = "open xdg-open code notify-send say afplay", syntax = "any-words", effects = "run system:desktop" }
