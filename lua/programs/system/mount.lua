return { names = "mount umount", syntax = "any-words", effects = "change system:mounts" }
