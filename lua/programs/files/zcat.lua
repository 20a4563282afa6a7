return { names = "zcat gzcat bzcat xzcat zstdcat zless zmore", options = "-f -q", operands = "read" }
