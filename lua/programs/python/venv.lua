return {
  names = "venv virtualenv",
  options = "--system-site-packages --symlinks --copies --upgrade --without-pip --prompt= --upgrade-deps",
  effects = "run:install",
  operands = "write:create",
  when = { ["--clear"] = { rest = "delete recursive, write:create" }, ["-p= --python="] = "run module:{}" },
}
