return { names = "umask ulimit", syntax = "any-words", effects = "change shell:limits" }
