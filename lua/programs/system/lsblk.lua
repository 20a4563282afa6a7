return { names = "lsblk findmnt lsusb lspci", syntax = "any-words", effects = "read system:disks" }
