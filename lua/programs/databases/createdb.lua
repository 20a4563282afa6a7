return { names = "createdb createuser vacuumdb reindexdb", syntax = "any-words", effects = "change database:postgres" }
