return {
  names = "mkfs mke2fs mkswap newfs newfs_apfs newfs_hfs newfs_msdos mkntfs mkdosfs pvcreate blkdiscard",
  syntax = "any-words",
  options = "-t= -L= -b= -O= -E= -U=",
  operands = "write:format",
}
