-- The programs that Debian has and that are never run under strace, by the reason why.
return {
  ["It stops the machine, or changes its accounts, packages, mounts, services or jobs."] = [[apt apt-cache apt-get at
    batch crontab deluser dnf halt journalctl mount pacman poweroff reboot shutdown systemctl systemd-run umount userdel
    zypper]],
  ["It ends other processes."] = "kill killall pkill",
  ["It works only on a real device or volume."] = "adb fastboot lvremove nvme pvcreate pvremove vgremove zfs zpool",
  ["It needs real privileges, or traces a process itself, which cannot be done under strace."] = [[doas firejail gosu
    ltrace nsenter pkexec runuser strace su sudo]],
  ["It needs a terminal or a desktop."] = [[cfdisk entr git-mergetool nano notify-send screen sshpass tmux unbuffer
    watch wl-copy xclip xdg-open xsel xvfb-run]],
  ["It acts on a cloud or an engine for containers, so it is only asked for its help."] = [[aws aws-nuke az bq docker
    gcloud gh gsutil hcloud hub kubectl podman podman-compose]],
  ["All that it does needs a server or the network."] = [[clickhouse-client createdb createuser dig dropdb dropuser host
    http https mariadb mariadb-admin mariadb-dump mycli mysql mysqladmin mysqldump nc ncat netcat nix nix-shell nslookup
    pg_dump pg_dumpall pg_isready pgcli ping ping6 proxychains psql rabbitmqctl redis-cli reindexdb sftp ssh ssh-add
    telnet torsocks traceroute vacuumdb wget whois]],
  ["Its job is to fetch or run a project's code, and with a `run` effect a call may do anything."] = [[alembic bundle
    bundler busted cargo composer corepack ctest direnv django-admin flask gem gotestsum gradle java jruby meson mix mvn
    ninja nox npm npx pdm phpunit pip pipenv pipx poetry pre-commit py.test pytest rails rake rspec tox twine
    virtualenv]],
}
