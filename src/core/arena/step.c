#include "step.h"

#include "grid.h"
#include "screen.h"
#include "targets.h"
#include "trip.h"

void step_begin(Arena *arena, double dt) {
  arena_tidy(arena);
  tighten_targets(arena);
  arena->step++;
  arena->step_start = arena->time;
  arena->time += dt;
  arena->used[AGENDA] = 0;
  arena->agenda_limit = agenda_budget(arena);
  arena->grid.laid = false;
  grid_lay(arena);
  // A batch at a time, so that the legs are in the cache when they are flown.
  uint32_t list[SCREEN_BATCH + 1];
  for (uint32_t begin = 0; begin < arena->used[BULLETS]; begin += SCREEN_BATCH) {
    uint32_t count = screen_bullets(arena, begin, list);
    for (uint32_t i = 0; i < count; i++) __builtin_prefetch(&arena->legs[list[i]]);
    trips_begin(arena, list, count);
  }
}
