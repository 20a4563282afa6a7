return {
  options = "-a -n -P -t -l -w -i? -s? -p= -u= -c= -d= -F?",
  effects = "read system:processes",
  operands = "text",
}
