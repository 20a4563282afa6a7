return { names = "disown fg bg", syntax = "any-words", effects = "change process:jobs" }
