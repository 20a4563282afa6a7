return { operands = "delete" }
