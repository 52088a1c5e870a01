#include "screen.h"

#include "lookout.h"
#include "nearby.h"
#include "plans.h"
#include "raster.h"

// A search of the trees costs about as much as this many tests against a proxy.
enum { TESTS_A_SEARCH = 16 };

typedef struct {
  uint32_t slot;
  double until;
} Newcomer;

static void test_bullet(Arena *arena, uint32_t index, void *context) {
  const Newcomer *newcomer = (const Newcomer *)context;
  if (may_meet(arena, index, newcomer->slot, newcomer->until))
    plan_for_target(arena, index, newcomer->slot, newcomer->until);
}

// For when a watched target has changed, or the list of them has.
INLINE void distrust_screens(Arena *arena) {
  arena->stepper.lookout.needed = INFINITY;
  arena->stepper.raster.is_painted = false;
}

static void search_for_all(Arena *arena, Groups groups, double until) {
  const Bullets *bullets = &arena->bullets;
  if (!index_has(&arena->index, groups)) return;
  for (uint32_t i = bullets->first_live; i < bullets->used; i++)
    if (bullets->due[i] != UNPLANNED && !leg_has(&bullets->legs[i], BULLET_GONE))
      plan_for_groups(arena, i, groups, until);
}

void screen_to_horizon(Arena *arena) {
  distrust_screens(arena);
  Targets *targets = &arena->targets;
  search_for_all(arena, STILL_GROUPS | MOVING_GROUPS, INFINITY);
  uint32_t *watched = targets->lists[LIST_WATCHED], kept = 0;
  for (uint32_t i = 0; i < targets->list_counts[LIST_WATCHED]; i++) {
    if (target_is_in(&targets->items[watched[i]], GLIDING_GROUPS))
      watched[kept++] = watched[i];
    else
      targets_delist(targets, LIST_WATCHED, watched[i]);
  }
  targets->list_counts[LIST_WATCHED] = kept;
  arena->stepper.watches_others = false;
}

// With many bullets and many changes, it is cheaper to look a step ahead each step than to the
// horizon for each change.
static void watch(Arena *arena, uint32_t slot) {
  targets_enlist(&arena->targets, LIST_WATCHED, slot);
  arena->stepper.watches_others = true;
  arena->index.horizon =
      lesser(arena->index.horizon,
             greater(arena->clock.time + arena->index.window, arena->stepper.segment_end));
}

// One that comes alone is cheap to show to every bullet, if they all fly straight.
INLINE bool is_rare_change(const Arena *arena) {
  return !arena->stepper.has_had_change && !arena->stepper.watches_others && !arena->bullets.curves;
}

static void screen_change(Arena *arena, uint32_t slot, bool segment_is_new) {
  bool glides = target_is_in(&arena->targets.items[slot], GLIDING_GROUPS),
       has_many = arena->bullets.live > FEW_BULLETS,
       is_watched = glides || (has_many && !is_rare_change(arena));
  arena->stepper.has_had_change |= !glides;
  if (is_watched && !glides) watch(arena, slot);
  if (is_watched && segment_is_new) return;
  Newcomer newcomer = {slot, is_watched ? arena->stepper.segment_end : arena->index.horizon};
  Box box = proxy_bounds(&arena->index.proxies[slot], arena->clock.time,
                         newcomer.until + 2 * tie_span(newcomer.until));
  if (is_watched)
    nearby_visit(arena, box, test_bullet, &newcomer);
  else
    nearby_scan(arena, box, newcomer.until, test_bullet, &newcomer);
}

void screen_changes(Arena *arena, bool segment_is_new) {
  const Targets *targets = &arena->targets;
  const uint32_t *changed = targets->lists[LIST_CHANGED],
                 count = targets->list_counts[LIST_CHANGED];
  uint32_t others = 0;
  for (uint32_t i = 0; i < count; i++)
    others += !segment_is_new || !target_is_in(&targets->items[changed[i]], GLIDING_GROUPS);
  if (others == 0) return;
  agendas_forget(&arena->stepper.agendas);
  distrust_screens(arena);
  if (others >
      TESTS_A_SEARCH + (arena->bullets.live > FEW_BULLETS ? arena->bullets.live / 64 : 0)) {
    screen_to_horizon(arena);
    if (!segment_is_new) search_for_all(arena, GLIDING_GROUPS, INFINITY);
    return;
  }
  for (uint32_t i = 0; i < count; i++)
    if (!target_has(&targets->items[changed[i]], TARGET_GONE))
      screen_change(arena, changed[i], segment_is_new);
}

void screen_watched(Arena *arena) {
  uint32_t watched = arena->targets.list_counts[LIST_WATCHED];
  Groups groups = arena->stepper.watches_others ? ALL_GROUPS : GLIDING_GROUPS;
  distrust_screens(arena);
  if (watched == 0) return;
  if (watched <= MOST_LOOKOUTS)
    lookout_screen(arena);
  else if (!raster_screen(arena, groups))
    search_for_all(arena, groups, arena->stepper.segment_end);
}
