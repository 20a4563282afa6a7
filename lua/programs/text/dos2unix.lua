return { names = "dos2unix unix2dos", options = "-k -q -f --keepdate --quiet --force", operands = "write" }
