return { names = "ping ping6 nslookup host traceroute whois", syntax = "any-words", effects = "read network:*" }
