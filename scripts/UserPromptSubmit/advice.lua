-- When you answer "No" to a handler's question, the model does not see the reason. This gives it with your next prompt.
return require("luahook.advice").handler()
