-- Gives the model the reason for a question that you answered with "No". It comes with your next prompt.
return require("luahook.advice").handler()
