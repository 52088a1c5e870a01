#include "storage.h"

#include "grid.h"
#include "sweep.h"
#include "targets.h"

enum { CACHE_LINE = 64 };

// One of the arena's arrays. Within a store, those with the strictest alignment come first.
typedef struct {
  Store store;
  size_t pointer_offset, item_size;
} Column;

#define COLUMN(store, array)                                                                       \
  { store, offsetof(Arena, array), sizeof *((Arena *)0)->array }

static const Column COLUMNS[] = {
    COLUMN(BULLETS, legs),
    COLUMN(BULLETS, due),
    COLUMN(BULLETS, born),
    COLUMN(BULLETS, bullet_ids),
    COLUMN(BULLETS, ledgers),
    COLUMN(TARGETS, target_tree.items),
    COLUMN(TARGETS, targets),
    COLUMN(TARGETS, target_ids),
    COLUMN(TARGETS, blips),
    COLUMN(KINDS, kinds),
    COLUMN(PLANES, planes),
    COLUMN(PLANES, plane_keys),
    COLUMN(OBSTACLES, obstacle_tree.items),
    COLUMN(OBSTACLES, obstacles),
    COLUMN(OBSTACLES, obstacle_keys),
    COLUMN(TRIPS, trips),
    COLUMN(TRIPS, queue),
    COLUMN(AGENDA, agenda),
    COLUMN(GRID, cells),
    COLUMN(GRID, cell_counts),
    COLUMN(FOUND, found),
    COLUMN(PACKED, packed),
};

#define FOR_EACH_COLUMN                                                                            \
  for (const Column *column = COLUMNS; column < COLUMNS + COUNT_OF(COLUMNS); column++)

static char *column_items(const Arena *arena, const Column *column) {
  char *items;
  memcpy(&items, (const char *)arena + column->pointer_offset, sizeof items);
  return items;
}

// Points the column at `items`, and fills those from where it pointed before.
static void move_column(Arena *arena, const Column *column, char *items) {
  size_t bytes = arena->used[column->store] * column->item_size;
  if (bytes) memcpy(items, column_items(arena, column), bytes);
  memcpy((char *)arena + column->pointer_offset, &items, sizeof items);
}

static size_t row_size(Store store) {
  size_t size = 0;
  FOR_EACH_COLUMN size += column->store == store ? column->item_size : 0;
  return size;
}

void arena_init(Arena *arena) {
  *arena = (Arena){.engine_object = -1, .next_id = 1, .next_wall_key = 1, .free_axes = {1, 1, 1}};
  arena->departed = arena->free_trip = arena->event_trip = NONE;
  arena->target_tree.root = arena->obstacle_tree.root = NONE;
}

size_t storage_bytes(const Arena *arena, Store store, uint32_t count) {
  if (count <= arena->capacity[store]) return 0;
  // A sixteenth over a power of two, so that 2^n bullets leave room for some gaps.
  uint64_t capacity = 17;
  while (capacity < count) capacity *= 2;
  uint64_t bytes = capacity * row_size(store) + CACHE_LINE;
  return bytes > SIZE_MAX / 2 ? SIZE_MAX / 2 : (size_t)bytes;
}

bool storage_adopt(Arena *arena, Store store, void *block, size_t bytes) {
  uint32_t capacity = (uint32_t)((bytes - CACHE_LINE) / row_size(store)); // NOLINT(*DivideZero)
  if (capacity <= arena->capacity[store]) return false;
  if (store == GRID) arena->grid.laid = false;
  char *items = (char *)block + (0 - (uintptr_t)block) % CACHE_LINE;
  FOR_EACH_COLUMN {
    if (column->store != store) continue;
    move_column(arena, column, items);
    items += capacity * column->item_size;
  }
  arena->capacity[store] = capacity;
  return true;
}

uint32_t items_to_copy(const Arena *arena, Store store) {
  return store == AGENDA ? arena->agenda_limit : arena->used[store];
}

void arena_copy(Arena *copy, const Arena *original) {
  Arena blocks = *copy;
  *copy = *original;
  memcpy(copy->capacity, blocks.capacity, sizeof copy->capacity);
  copy->grid.laid = false;
  FOR_EACH_COLUMN move_column(copy, column, column_items(&blocks, column));
}

static void compact_bullets(Arena *arena) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < arena->used[BULLETS]; i++) {
    if (arena->legs[i].flags & GONE) continue;
    if (arena->legs[i].flags & (WAITING | JUMPED))
      arena->trips[arena->ledgers[i].trip].bullet = kept;
    arena->legs[kept] = arena->legs[i];
    arena->due[kept] = arena->due[i];
    arena->born[kept] = arena->born[i];
    arena->bullet_ids[kept] = arena->bullet_ids[i];
    arena->ledgers[kept++] = arena->ledgers[i];
  }
  arena->used[BULLETS] = kept;
}

// Waiting for a share of the store to be gaps keeps the cost of each removal constant.
static bool has_gaps(uint32_t used, uint32_t live, uint32_t one_in) {
  return used > live && used - live >= used / one_in;
}

void arena_tidy(Arena *arena) {
  if (has_gaps(arena->used[BULLETS], arena->bullet_count, 4)) compact_bullets(arena);
  if (has_gaps(arena->used[TARGETS], arena->target_count, 2)) compact_targets(arena);
}

static uint32_t items_needed(Arena *arena, Store store) {
  bool full = arena->used[store] == arena->capacity[store];
  switch (store) {
  case BULLETS:
    if (full && has_gaps(arena->used[store], arena->bullet_count, 17)) compact_bullets(arena);
    break;
  case TARGETS:
    if (full) arena_tidy(arena);
    break;
  case TRIPS: return arena->trip_count + arena->scripted_count + 1;
  case AGENDA: return agenda_budget(arena);
  case GRID: return grid_cell_budget(arena);
  case FOUND: return arena->target_count;
  case PACKED: return arena->bullet_count + 1; // never a null pointer
  default: break;
  }
  return arena->used[store] + 1;
}

size_t storage_shortfall(Arena *arena, Store store) {
  return storage_bytes(arena, store, items_needed(arena, store));
}
