#include "step.h"

#include "due.h"
#include "grid.h"
#include "targets.h"
#include "trip.h"

// Bullets are listed a batch at a time, so that their legs are in the cache when they are flown.
enum { DUE_BATCH = 4096, GRID_BATCH = 512 };

static const Nearby ANY_TARGET = {NULL, 0};

INLINE uint32_t batch_end(const Arena *arena, uint32_t begin, uint32_t size) {
  return arena->used[BULLETS] - begin > size ? begin + size : arena->used[BULLETS];
}

static void fly_due(Arena *arena) {
  uint32_t list[DUE_BATCH];
  for (uint32_t begin = 0; begin < arena->used[BULLETS]; begin += DUE_BATCH) {
    uint32_t count =
        list_due(arena->due, begin, batch_end(arena, begin, DUE_BATCH), arena->time, list);
    for (uint32_t i = 0; i < count; i++) __builtin_prefetch(&arena->legs[list[i]]);
    for (uint32_t i = 0; i < count; i++) trip_begin(arena, list[i], ANY_TARGET);
  }
}

static void fly_suspects(Arena *arena, const Grid *grid) {
  Suspect list[GRID_BATCH];
  for (uint32_t begin = 0; begin < arena->used[BULLETS]; begin += GRID_BATCH) {
    uint32_t count = grid_screen(arena, grid, begin, batch_end(arena, begin, GRID_BATCH), list);
    for (uint32_t i = 0; i < count; i++)
      trip_begin(arena, list[i].bullet, grid_nearby(arena, list[i].cell));
  }
}

static void fly_all(Arena *arena) {
  for (uint32_t i = 0; i < arena->used[BULLETS]; i++)
    if (!(arena->legs[i].flags & GONE)) trip_begin(arena, i, ANY_TARGET);
}

void step_begin(Arena *arena, double dt) {
  arena_tidy(arena);
  tighten_targets(arena);
  arena->step++;
  arena->step_start = arena->time;
  arena->time += dt;
  Grid grid;
  if (arena->target_count == 0)
    fly_due(arena);
  else if (grid_lay(arena, &grid))
    fly_suspects(arena, &grid);
  else
    fly_all(arena);
}
