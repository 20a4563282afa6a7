return { options = "-f -l -O= -S= -s=", effects = "run system:highlighter", operands = "read" }
