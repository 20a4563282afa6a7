return { options = "-0 --null", operands = "read environment:{}", default = "*" }
