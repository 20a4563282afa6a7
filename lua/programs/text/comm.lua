return { options = "-1 -2 -3 -i -z --check-order --nocheck-order --output-delimiter= --total", operands = "read" }
