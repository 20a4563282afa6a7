return { names = "seq yes expr factor cal numfmt tput clear sleep uuidgen", syntax = "any-words" }
