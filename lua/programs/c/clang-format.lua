local function add_files(command, call)
  require("luahook.describe.words").check_option_files(command, call)
  for _, style in ipairs(command:values("-style", "--style")) do
    if style:find "^file:" then call:add("read", style:sub(#"file:" + 1)) end
  end
end

return {
  syntax = "single-dash",
  options = [[-n --dry-run -Werror --Werror -style= --style= --fallback-style= --assume-filename= --lines=
    --sort-includes --verbose --dump-config --output-replacements-xml]],
  effects = "run:format",
  operands = "read",
  when = { ["-i"] = { rest = "write" } },
  inspect = add_files,
}
