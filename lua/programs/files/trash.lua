return {
  names = "trash trash-put gvfs-trash rmtrash",
  options = "-v -f -r -R -d -F -s --verbose --force --recursive",
  operands = "delete recursive",
}
