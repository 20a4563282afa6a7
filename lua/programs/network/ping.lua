return { names = "ping ping6 dig nslookup host traceroute whois", syntax = "any-words", effects = "read network:*" }
