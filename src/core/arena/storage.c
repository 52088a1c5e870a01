// An arena's memory: it says what it needs, and is handed blocks.
#include "step/changes.h"
#include "step/nearby.h"

enum { CACHE_LINE = 64 };

// One of the arena's arrays. Within a store, those with the strictest alignment come first.
typedef struct {
  Store store;
  size_t pointer_offset, item_size;
} Column;

#define COLUMN(store, array)                                                                       \
  { store, offsetof(Arena, array), sizeof *((Arena *)0)->array }

static const Column COLUMNS[] = {
    COLUMN(STORE_BULLETS, bullets.legs),
    COLUMN(STORE_BULLETS, bullets.due),
    COLUMN(STORE_BULLETS, bullets.born),
    COLUMN(STORE_BULLETS, bullets.ids),
    COLUMN(STORE_BULLETS, bullets.tallies),
    COLUMN(STORE_BULLETS, bullets.plans),
    COLUMN(STORE_BULLETS, bullets.clearances),
    COLUMN(STORE_CURVES, bullets.curves),
    COLUMN(STORE_CURVES, bullets.headings),
    COLUMN(STORE_TIMERS, bullets.timers),
    COLUMN(STORE_LOCKS, bullets.locks),
    COLUMN(STORE_FORMERS, bullets.formers),
    COLUMN(STORE_TARGETS, targets.items),
    COLUMN(STORE_TARGETS, targets.arrivals),
    COLUMN(STORE_TARGETS, targets.lists[LIST_STALE]),
    COLUMN(STORE_TARGETS, targets.lists[LIST_CHANGED]),
    COLUMN(STORE_TARGETS, targets.lists[LIST_MOVED]),
    COLUMN(STORE_TARGETS, targets.lists[LIST_WATCHED]),
    COLUMN(STORE_POSES, targets.poses_before),
    COLUMN(STORE_GLIDES, targets.glides),
    COLUMN(STORE_TARGET_IDS, targets.targets.ids),
    COLUMN(STORE_TARGET_IDS, targets.targets.slots),
    COLUMN(STORE_OBSTACLE_IDS, targets.obstacles.ids),
    COLUMN(STORE_OBSTACLE_IDS, targets.obstacles.slots),
    COLUMN(STORE_KINDS, kinds.items),
    COLUMN(STORE_WALLS, walls.items),
    COLUMN(STORE_INDEX, index.proxies),
    COLUMN(STORE_INDEX, index.scratch),
    COLUMN(STORE_INDEX, index.forest.leaf_of),
    COLUMN(STORE_PROXY_LIST, index.list.blocks),
    {STORE_PROXY_LIST, offsetof(Arena, index.list.bounds), sizeof(RectBlock) / 8},
    COLUMN(STORE_NODES, index.forest.nodes),
    COLUMN(STORE_QUEUE, stepper.queue.entries),
    COLUMN(STORE_QUEUE, stepper.queue.spare),
    COLUMN(STORE_AGENDAS, stepper.agendas.items),
    COLUMN(STORE_AGENDA_POOL, stepper.agendas.pool),
    COLUMN(STORE_RASTER, stepper.raster.cells),
    COLUMN(STORE_MARKS, stepper.raster.marks),
    COLUMN(STORE_DISCS, stepper.raster.discs),
    COLUMN(STORE_BULLET_GRID, stepper.bullet_grid.entries),
    COLUMN(STORE_BULLET_GRID, stepper.bullet_grid.heads),
    COLUMN(STORE_FOUND, found),
    COLUMN(STORE_PACKED, packed),
    COLUMN(STORE_FLOAT_LEGS, bullets.float_legs),
};

#define FOR_EACH_COLUMN                                                                            \
  for (const Column *column = COLUMNS; column < COLUMNS + COUNT_OF(COLUMNS); column++)

// Stores that have a row for each row of another, once they exist.
enum {
  BESIDE_BULLETS = 1 << STORE_CURVES | 1 << STORE_TIMERS | 1 << STORE_LOCKS | 1 << STORE_FORMERS,
  BESIDE_TARGETS = 1 << STORE_POSES | 1 << STORE_GLIDES,
};

static size_t row_size(Store store) {
  size_t size = 0;
  FOR_EACH_COLUMN size += column->store == store ? column->item_size : 0;
  return size;
}

size_t arena_size(void) { return sizeof(Arena); }

void arena_init(Arena *arena, Releaser *release, void *context) {
  memset(arena, 0, sizeof *arena);
  arena->next_id = arena->next_wall_key = 1;
  arena->targets.free_slot = NONE;
  arena->targets.first_arrival = arena->stepper.late_from = INFINITY;
  arena->targets.last_renewed = arena->stepper.segment_end = arena->stepper.planned_until =
      -INFINITY;
  arena->stepper.lookout.needed = INFINITY;
  index_init(&arena->index);
  agendas_forget(&arena->stepper.agendas);
  arena->release = release;
  arena->release_context = context;
}

static Shortage shortage_of(Store store, uint64_t rows) {
  if (store == STORE_BULLETS || store == STORE_PROXY_LIST)
    rows = (rows + 7) / 8 * 8; // they are scanned eight at a time
  uint64_t bytes = rows * row_size(store) + CACHE_LINE;
  return (Shortage){store, bytes > SIZE_MAX / 2 ? SIZE_MAX / 2 : (size_t)bytes};
}

// The rows that a store needs for the call that asks.
INLINE uint32_t rows_needed(Arena *arena, Store store, Room room) {
  const Targets *targets = &arena->targets;
  uint32_t wanted = arena->storage.wanted[store];
  switch (store) {
  case STORE_BULLETS:
    if (arena->bullets.used == arena->storage.capacity[store])
      tidy_bullets(arena, arena->bullets.used >= MAX_BULLETS ? UINT32_MAX : 4);
    return arena->bullets.used + 1;
  case STORE_CURVES:
  case STORE_TIMERS:
  case STORE_LOCKS:
  case STORE_FORMERS: return arena->bullets.used + (room >> STORE_BULLETS & 1);
  case STORE_TARGETS:
  case STORE_POSES:
  case STORE_GLIDES:
    return targets->used + (room >> STORE_TARGETS & 1 && targets->free_slot == NONE);
  case STORE_TARGET_IDS: return targets->targets.used + 1;
  case STORE_OBSTACLE_IDS: return targets->obstacles.used + 1;
  case STORE_KINDS: return arena->kinds.count + 1;
  case STORE_WALLS: return arena->walls.count + 1;
  case STORE_INDEX: return targets->used;
  case STORE_PROXY_LIST:
    return (proxy_list_places(targets->used < MOST_PROXIES ? targets->used : MOST_PROXIES) + 7) / 8;
  case STORE_NODES:
    return targets->has_had_still || targets->glides || targets->used > MOST_PROXIES
               ? forest_nodes_for(arena->storage.capacity[STORE_INDEX])
               : 0;
  case STORE_AGENDA_POOL:
    return targets->used > CROWD && targets->used > wanted ? targets->used : wanted;
  case STORE_PACKED: return arena->bullets.live + 1; // one may be written past
  case STORE_FLOAT_LEGS: return arena->bullets.curves ? arena->bullets.used : 0;
  default: return wanted;
  }
}

static NOINLINE Shortage find_shortage(Arena *arena, Room room) {
  const Storage *storage = &arena->storage;
  if (room >> STORE_BULLETS & 1) room |= storage->existing & BESIDE_BULLETS;
  if (room >> STORE_TARGETS & 1) room |= storage->existing & BESIDE_TARGETS;
  for (Room left = room; left; left &= left - 1) {
    Store store = (Store)lowest_bit(left);
    uint64_t rows = rows_needed(arena, store, room), capacity = 4;
    if (rows <= storage->capacity[store]) continue;
    while (capacity < rows) capacity *= 2;
    return shortage_of(store, store == STORE_NODES ? rows : capacity);
  }
  return (Shortage){STORE_COUNT, 0};
}

// The commonest question is answered without a loop.
Shortage arena_shortage(Arena *arena, Room room) {
  if (room == ROOM_TO_FIRE && arena->bullets.used < arena->storage.capacity[STORE_BULLETS] &&
      !(arena->storage.existing & BESIDE_BULLETS))
    return (Shortage){STORE_COUNT, 0};
  return find_shortage(arena, room);
}

Shortage arena_census_shortage(const Arena *arena, const Census *census) {
  for (int store = 0; store < FIRST_CACHE; store++)
    if (census->rows[store] > arena->storage.capacity[store])
      return shortage_of((Store)store, census->rows[store]);
  return (Shortage){STORE_COUNT, 0};
}

bool arena_adopt(Arena *arena, Store store, void *block, size_t bytes) {
  Storage *storage = &arena->storage;
  uint32_t capacity = (uint32_t)((bytes - CACHE_LINE) / row_size(store)); // NOLINT(*DivideZero)
  if (capacity <= storage->capacity[store]) return false;
  size_t kept_rows = store < STORE_RASTER ? storage->capacity[store] : 0;
  char *items = (char *)block + (0 - (uintptr_t)block) % CACHE_LINE;
  FOR_EACH_COLUMN {
    if (column->store != store) continue;
    char *pointer = (char *)arena + column->pointer_offset, *old_items;
    memcpy(&old_items, pointer, sizeof old_items);
    if (kept_rows) memcpy(items, old_items, kept_rows * column->item_size);
    memcpy(pointer, &items, sizeof items);
    items += capacity * column->item_size;
  }
  storage->capacity[store] = capacity;
  storage->existing |= 1U << store;
  if (store >= STORE_RASTER && store <= STORE_DISCS) arena->stepper.raster.is_painted = false;
  if (store == STORE_FLOAT_LEGS) arena->bullets.rounded = 0;
  if (store == STORE_BULLET_GRID) arena->stepper.bullet_grid.is_laid = false;
  return true;
}
