return { names = "false break continue return wait times jobs dirs caller", syntax = "any-words" }
