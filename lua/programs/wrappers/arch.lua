return { wraps = "command", syntax = "single-dash", options = "-arm64 -arm64e -x86_64 -i386 -32 -64 -arch=" }
