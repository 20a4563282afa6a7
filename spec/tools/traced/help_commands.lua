-- How each program is asked for its help. The usual way is `NAME --help`, and subcommands are asked only where they are
-- listed here, since some programs would carry the subcommand out.
local M = {}

local function by_name(commands)
  local each = {}
  for names, command in pairs(commands) do
    for name in names:gmatch "%S+" do
      each[name] = command
    end
  end
  return each
end

-- `{}` stands for the program's name.
M.PROGRAMS = by_name {
  ["curl ps"] = "{} --help all",
  ["ag ack lsof nc netcat pigz socat sshpass unzip zipinfo dig pygmentize gofmt goimports ping ping6"] = "{} -h",
  ["lua luajit perl hdparm xxd entr"] = "{} -h",
  ["sqlite3 java"] = "{} -help",
  ["bash rbash"] = "{} -c 'help set; {} --help'",
  ["gcc g++ cc c++"] = "{} --help --help=common",
  kubectl = "kubectl options",
  kill = "env kill --help",
  mypy = "mypy -h",
  tsc = "tsc --help --all",
  eslint = "eslint -h",
  zip = "zip -h2",
  -- These are not started at all, or have no help to speak of.
  [ [[reboot shutdown poweroff halt at batch crontab ssh-add ssh-agent sponge chronic unbuffer doas tmux git
    rsync mawk dash sh mksh tcsh csh xclip wipe srm badblocks chattr lsattr mke2fs apt apt-get apt-cache gpg gpg2
    less firejail ash]] ] = "man {}",
}

-- `{}` stands for the program's name, and `<>` for the subcommand's.
M.SUBCOMMANDS = by_name {
  [ [[argocd astro biome bun cargo changeset composer coverage dbmate deno docker docker-compose dotenvx drizzle-kit
    eksctl gem gh golangci-lint hatch helm just kind knex kubectl meson minikube mise next npm pdm pip pipenv pipx pixi
    playwright pnpm podman poetry pre-commit prisma pulumi rclone ruff turbo twine uv vite vitest yarn cdk alembic
    ]] ] = "{} <> --help",
  ["terraform tofu"] = "{} <> -help",
  go = "go help <>; go help build; go help testflag",
}

-- Agents' clients are only run by `./dev e2e`, against a scripted model.
M.NOT_ASKED = by_name { ["claude codex gemini copilot"] = true }

return M
