/* Lets what is stored for a folder follow it when it is renamed.
 *
 * Storage is named after a hash of the folder's path. Beside it lies a small file that is named after the folder's
 * identity on the disk, and holds the path that it had when it was last seen. */
#pragma once

/* `parent/HASH` and `suffix`: the storage for the real path `folder`. The caller owns it. */
char *renames_storage_for(const char *parent, const char *folder, const char *suffix);

/* The same, after moving there what was stored under the folder's former path. Storage that exists is noted,
 * for the next rename. */
char *renames_follow(const char *parent, const char *folder, const char *suffix);
