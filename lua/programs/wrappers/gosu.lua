return { names = "gosu su-exec", wraps = "command", skips = 1, effects = "change system:privileges" }
