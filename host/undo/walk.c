#include "undo/walk.h"

#include "base/glob.h"
#include "base/memory.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>

/* How many names a queue may list before the next one has its turn. */
enum { TURN = 256 };

struct waiting_folder {
  size_t item;
  bool is_selected; /* all below it is wanted, whatever its name */
};

/* The folders that wait below one folder at the top, in the order that they were found. */
struct queue {
  struct waiting_folder *folders;
  size_t count, next;
};

struct walker {
  struct listing *listing;
  const struct walk *walk;
  struct queue *queues;
  size_t queue_count, first_item;
  struct buffer names, path;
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
  return item;
}

/* Puts the latest item in the queue. With none, it starts one. */
static void enqueue(struct walker *walker, struct queue *queue, bool is_selected) {
  if (!queue) {
    walker->queues = memory_extend(walker->queues, walker->queue_count, sizeof *walker->queues);
    queue = &walker->queues[walker->queue_count++];
  }
  queue->folders = memory_extend(queue->folders, queue->count, sizeof *queue->folders);
  queue->folders[queue->count++] = (struct waiting_folder){listing_count(walker->listing) - 1, is_selected};
}

static void add_child(struct walker *walker, struct queue *queue, struct tree_folder *folder, const char *name,
                      bool is_selected) {
  const struct walk *walk = walker->walk;
  struct file_stamp stamp;
  bool is_known = tree_stamp_in(folder, name, &stamp);
  is_selected = is_selected || matches_a_name(walk->names, name);
  if (is_known && stamp.kind == FILE_ABSENT) return;
  if (!is_selected && stamp.kind != FILE_FOLDER) return;
  struct item *item = add_item(walker, walker->path.data, is_known ? &stamp : NULL, is_selected);
  if (!walk->enters_git && strcmp(name, ".git") == 0) item->state = ITEM_EXCLUDED;
  if (item->state != ITEM_COMPLETE || stamp.kind != FILE_FOLDER) return;
  item->state = walk->decide(walker->path.data, false, walk->context);
  if (item->state == ITEM_COMPLETE) enqueue(walker, queue, is_selected);
}

/* Reads the names before looking at any file, which is the cheap way to find that there are too many. */
static enum item_state read_names(struct walker *walker, struct tree_folder *folder, bool *holds_git) {
  const struct walk *walk = walker->walk;
  size_t listed = listing_count(walker->listing) - walker->first_item, count = 0;
  bool failed;
  buffer_resize(&walker->names, 0);
  for (const char *name; (name = tree_next_name(folder, &failed));) {
    count++;
    if (count > walk->most_in_folder || listed + count > walk->most_items) return ITEM_TOO_MANY;
    if (strcmp(name, ".git") == 0) *holds_git = true;
    buffer_add(&walker->names, (struct text){name, strlen(name) + 1});
  }
  return failed ? ITEM_UNREADABLE : ITEM_COMPLETE;
}

static enum item_state add_children(struct walker *walker, struct queue *queue, struct tree_folder *folder,
                                    bool is_selected) {
  if (walker->path.size > 1) buffer_add_byte(&walker->path, '/');
  size_t prefix = walker->path.size, count = 0;
  for (size_t at = 0; at < walker->names.size; at += strlen(walker->names.data + at) + 1) {
    if (++count % TURN == 0 && clock_now() >= walker->walk->deadline) return ITEM_TOO_SLOW;
    buffer_resize(&walker->path, prefix);
    buffer_add_string(&walker->path, walker->names.data + at);
    add_child(walker, queue, folder, walker->names.data + at, is_selected);
  }
  return ITEM_COMPLETE;
}

/* `queue` is NULL for the folder at which the walk starts. */
static enum item_state list_folder(struct walker *walker, struct queue *queue, struct waiting_folder waiting) {
  const struct walk *walk = walker->walk;
  if (listing_count(walker->listing) - walker->first_item >= walk->most_items) return ITEM_TOO_MANY;
  if (clock_now() >= walk->deadline) return ITEM_TOO_SLOW;
  buffer_resize(&walker->path, 0);
  buffer_add_string(&walker->path, listing_string(walker->listing, listing_at(walker->listing, waiting.item)->path));
  struct tree_folder *folder = tree_open(walker->path.data);
  if (!folder) return ITEM_UNREADABLE;
  bool holds_git = false;
  enum item_state state = read_names(walker, folder, &holds_git);
  if (state == ITEM_COMPLETE && holds_git && queue) state = walk->decide(walker->path.data, true, walk->context);
  if (state == ITEM_COMPLETE) state = add_children(walker, queue, folder, waiting.is_selected);
  tree_close(folder);
  return state;
}

static void visit(struct walker *walker, struct queue *queue, struct waiting_folder waiting) {
  enum item_state state = list_folder(walker, queue, waiting);
  listing_at(walker->listing, waiting.item)->state = state;
}

/* Gives each queue a turn, and drops those that are done. */
static void take_turns(struct walker *walker) {
  size_t kept = 0;
  for (size_t i = 0; i < walker->queue_count; i++) {
    struct queue *queue = &walker->queues[i];
    size_t end = listing_count(walker->listing) + TURN;
    while (queue->next < queue->count && listing_count(walker->listing) < end)
      visit(walker, queue, queue->folders[queue->next++]);
    if (queue->next < queue->count)
      walker->queues[kept++] = *queue;
    else
      free(queue->folders);
  }
  walker->queue_count = kept;
}

void walk_tree(struct listing *listing, const char *path, const struct walk *walk) {
  struct walker walker = {listing, walk, .first_item = listing_count(listing)};
  struct file_stamp stamp;
  bool is_known = tree_stamp(path, &stamp);
  bool is_selected = walk->names.size == 0 || stamp.kind != FILE_FOLDER || matches_a_name(walk->names, path_name(path));
  add_item(&walker, path, is_known ? &stamp : NULL, is_selected);
  if (stamp.kind != FILE_FOLDER || !walk->is_recursive) return;
  buffer_reserve(&walker.names, 1);
  buffer_reserve(&walker.path, 1);
  visit(&walker, NULL, (struct waiting_folder){walker.first_item, is_selected});
  while (walker.queue_count) take_turns(&walker);
  free(walker.queues);
  buffer_free(&walker.names);
  buffer_free(&walker.path);
}
