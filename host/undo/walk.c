#include "undo/walk.h"

#include "base/glob.h"
#include "base/memory.h"
#include "os/path.h"
#include "undo/batch.h"

#include <stdlib.h>
#include <string.h>

/* How many names a queue may list before the next one has its turn. */
enum { TURN = 256 };

/* A batch is full with either. Each of its folders holds a descriptor, of which macOS allows 256. */
enum { BATCH_NAMES = 8192, BATCH_FOLDERS = 64 };

struct waiting_folder {
  size_t item;
  bool is_selected; /* all below it is wanted, whatever its name */
};

/* The folders that wait below one folder at the top, in the order that they were found. */
struct queue {
  struct waiting_folder *folders;
  size_t count, next;
  size_t in_batch; /* how many of its folders are open, and may yet add to it */
};

/* A folder whose names are in the batch. */
struct open_folder {
  struct waiting_folder waiting;
  struct tree_folder *folder;
  struct queue *queue; /* NULL for the folder at which the walk starts */
  size_t first, end;   /* its entries in the batch */
};

struct walker {
  struct listing *listing;
  const struct walk *walk;
  struct queue **queues;
  size_t queue_count, first_item;
  struct batch batch;
  struct open_folder open[BATCH_FOLDERS];
  size_t open_count;
  struct buffer path;
};

static bool matches_a_name(struct text globs, const char *name) {
  for (struct text glob; text_split(&globs, '\0', &glob);)
    if (glob_match_name(glob, text_of(name))) return true;
  return false;
}

static enum item_state describe(struct listing *listing, struct item *item, const char *path) {
  if (item->stamp.kind == FILE_SPECIAL) return ITEM_SPECIAL;
  if (item->stamp.kind == FILE_REGULAR && item->stamp.size > 0) return ITEM_PENDING;
  if (item->stamp.kind != FILE_LINK) return ITEM_COMPLETE;
  char *target = tree_link_target(path);
  if (!target) return ITEM_UNREADABLE;
  item->detail = listing_add_string(listing, target);
  free(target);
  return ITEM_COMPLETE;
}

/* `stamp` is NULL for a file that could not be looked at. */
static struct item *add_item(struct walker *walker, const char *path, const struct file_stamp *stamp,
                             bool is_selected) {
  struct item *item = listing_add(walker->listing, path);
  item->is_optional = walker->walk->is_optional || !is_selected;
  if (stamp) item->stamp = *stamp;
  item->state = stamp ? describe(walker->listing, item, path) : ITEM_UNREADABLE;
  bool is_file_or_folder = item->stamp.kind == FILE_FOLDER || item->stamp.kind == FILE_REGULAR;
  if (item->state == ITEM_COMPLETE && is_file_or_folder) listing_read_attributes(walker->listing, item);
  return item;
}

/* Puts the latest item in the queue. With none, it starts one. */
static void enqueue(struct walker *walker, struct queue *queue, bool is_selected) {
  if (!queue) {
    queue = memory_zeroed(1, sizeof *queue);
    walker->queues = (struct queue **)memory_extend((void *)walker->queues, walker->queue_count, sizeof(void *));
    walker->queues[walker->queue_count++] = queue;
  }
  queue->folders = memory_extend(queue->folders, queue->count, sizeof *queue->folders);
  queue->folders[queue->count++] = (struct waiting_folder){listing_count(walker->listing) - 1, is_selected};
}

/* The entry's path is in `walker->path`. */
static void add_child(struct walker *walker, const struct open_folder *parent, const struct batch_entry *entry) {
  const struct walk *walk = walker->walk;
  const char *name = walker->batch.names.data + entry->name;
  enum file_kind kind = entry->stamp.kind;
  bool is_selected = parent->waiting.is_selected || matches_a_name(walk->names, name);
  if (entry->is_known && kind == FILE_ABSENT) return;
  if (kind == FILE_LINK && walk->note_link) walk->note_link(walker->path.data, is_selected, walk->context);
  if (!is_selected && kind != FILE_FOLDER) return;
  struct item *item = add_item(walker, walker->path.data, entry->is_known ? &entry->stamp : NULL, is_selected);
  if (!walk->enters_git && strcmp(name, ".git") == 0) item->state = ITEM_EXCLUDED;
  if (item->state != ITEM_COMPLETE || kind != FILE_FOLDER) return;
  item->state = walk->decide(walker->path.data, false, walk->context);
  if (item->state == ITEM_COMPLETE) enqueue(walker, parent->queue, is_selected);
}

/* Valid until an item is added. */
static const char *path_of(const struct walker *walker, struct waiting_folder waiting) {
  return listing_string(walker->listing, listing_at(walker->listing, waiting.item)->path);
}

static enum item_state add_children(struct walker *walker, const struct open_folder *parent) {
  buffer_resize(&walker->path, 0);
  buffer_add_string(&walker->path, path_of(walker, parent->waiting));
  if (walker->path.size > 1) buffer_add_byte(&walker->path, '/');
  size_t prefix = walker->path.size;
  for (size_t i = parent->first; i < parent->end; i++) {
    const struct batch_entry *entry = batch_at(&walker->batch, i);
    if (entry->is_late) return ITEM_TOO_SLOW;
    buffer_resize(&walker->path, prefix);
    buffer_add_string(&walker->path, walker->batch.names.data + entry->name);
    add_child(walker, parent, entry);
  }
  return ITEM_COMPLETE;
}

/* Lists all that is in the open folders, and closes them. */
static void finish_batch(struct walker *walker) {
  batch_stamp(&walker->batch, walker->walk->deadline);
  for (size_t i = 0; i < walker->open_count; i++) {
    const struct open_folder *open = &walker->open[i];
    tree_close(open->folder);
    enum item_state state = add_children(walker, open);
    listing_at(walker->listing, open->waiting.item)->state = state;
    if (open->queue) open->queue->in_batch--;
  }
  walker->open_count = 0;
  batch_cut(&walker->batch, 0);
}

static bool is_at_limit(const struct walker *walker) {
  size_t listed = listing_count(walker->listing) - walker->first_item;
  return listed + batch_count(&walker->batch) >= walker->walk->most_items;
}

/* Reads the names before looking at any file, which is the cheap way to find that there are too many. */
static enum item_state read_names(struct walker *walker, const struct open_folder *open) {
  const struct walk *walk = walker->walk;
  bool failed, holds_git = false;
  for (const char *name; (name = tree_next_name(open->folder, &failed));) {
    if (batch_count(&walker->batch) - open->first >= walk->most_in_folder || is_at_limit(walker)) return ITEM_TOO_MANY;
    if (strcmp(name, ".git") == 0) holds_git = true;
    batch_add(&walker->batch, open->folder, name);
  }
  if (failed) return ITEM_UNREADABLE;
  return holds_git && open->queue ? walk->decide(path_of(walker, open->waiting), true, walk->context) : ITEM_COMPLETE;
}

/* Adds the folder to the batch, or gives the reason why it cannot be listed. */
static enum item_state open_folder(struct walker *walker, struct queue *queue, struct waiting_folder waiting) {
  if (is_at_limit(walker)) return ITEM_TOO_MANY;
  if (clock_now() >= walker->walk->deadline) return ITEM_TOO_SLOW;
  struct open_folder open = {waiting, tree_open(path_of(walker, waiting)), queue, batch_count(&walker->batch)};
  if (!open.folder) return ITEM_UNREADABLE;
  enum item_state state = read_names(walker, &open);
  if (state != ITEM_COMPLETE) {
    batch_cut(&walker->batch, open.first);
    tree_close(open.folder);
    return state;
  }
  open.end = batch_count(&walker->batch);
  walker->open[walker->open_count++] = open;
  if (queue) queue->in_batch++;
  return ITEM_COMPLETE;
}

/* Returns how many names the folder has added. */
static size_t visit(struct walker *walker, struct queue *queue, struct waiting_folder waiting) {
  size_t before = batch_count(&walker->batch);
  listing_at(walker->listing, waiting.item)->state = open_folder(walker, queue, waiting);
  size_t after = batch_count(&walker->batch);
  if (walker->open_count == BATCH_FOLDERS || after >= BATCH_NAMES) finish_batch(walker);
  return after - before;
}

/* Returns whether the queue has more to do. */
static bool take_turn(struct walker *walker, struct queue *queue) {
  for (size_t names = 0; names < TURN;) {
    /* It would fall behind the others if it waited for a full batch to learn of its next folders. */
    if (queue->next == queue->count && queue->in_batch) finish_batch(walker);
    if (queue->next == queue->count) return false;
    names += visit(walker, queue, queue->folders[queue->next++]);
  }
  return true;
}

/* Gives each queue a turn, and drops those that are done. */
static void take_turns(struct walker *walker) {
  size_t kept = 0;
  for (size_t i = 0; i < walker->queue_count; i++) {
    struct queue *queue = walker->queues[i];
    if (take_turn(walker, queue)) {
      walker->queues[kept++] = queue;
    } else {
      free(queue->folders);
      free(queue);
    }
  }
  walker->queue_count = kept;
}

void walk_tree(struct listing *listing, const char *path, const struct walk *walk) {
  struct walker walker = {listing, walk, .first_item = listing_count(listing)};
  struct file_stamp stamp;
  bool is_known = tree_stamp(path, &stamp);
  bool is_selected = walk->names.size == 0 || stamp.kind != FILE_FOLDER || matches_a_name(walk->names, path_name(path));
  const struct item *item = add_item(&walker, path, is_known ? &stamp : NULL, is_selected);
  if (stamp.kind != FILE_FOLDER || item->state != ITEM_COMPLETE || !walk->is_recursive) return;
  visit(&walker, NULL, (struct waiting_folder){walker.first_item, is_selected});
  finish_batch(&walker);
  while (walker.queue_count) take_turns(&walker);
  free((void *)walker.queues);
  batch_free(&walker.batch);
  buffer_free(&walker.path);
}
