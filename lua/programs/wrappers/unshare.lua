return {
  wraps = "command",
  options = [[-r -n -m -p -f -u -i -U -c --map-root-user --map-current-user --net --mount --pid --fork --user
    --mount-proc]],
  effects = "change system:privileges",
}
