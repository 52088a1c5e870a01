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

INLINE void test_bullet(Arena *arena, uint32_t index, uint32_t slot, double until) {
  if (may_meet(arena, index, slot, until)) plan_for_target(arena, index, slot, until);
}

static void test_nearby_bullet(Arena *arena, uint32_t index, void *context) {
  const Newcomer *newcomer = (const Newcomer *)context;
  test_bullet(arena, index, newcomer->slot, newcomer->until);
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

// Among many bullets, it is cheaper to look a step ahead each step than to the horizon for each
// change.
static void watch(Arena *arena, uint32_t slot) {
  targets_enlist(&arena->targets, LIST_WATCHED, slot);
  arena->stepper.watches_others = true;
  arena->index.horizon =
      lesser(arena->index.horizon,
             greater(arena->clock.time + arena->index.window, arena->stepper.segment_end));
}

// Most bullets end nowhere near a newcomer. Which do is unpredictable, so they are listed first.
static void test_every_bullet(Arena *arena, const Newcomer *newcomer) {
  const Bullets *bullets = &arena->bullets;
  double now = arena->clock.time, slack = 2 * tie_span(newcomer->until),
         until = newcomer->until + slack;
  Box box = proxy_bounds(&arena->index.proxies[newcomer->slot], now, until);
  const int *axes = arena->index.list.axes;
  Vec3 middle = vec3_lerp(box.min, box.max, 0.5), extents = vec3_sub(box.max, middle);
  Double2 center = vector_along(axes, &middle),
          half_size =
              double2_add(vector_along(axes, &extents),
                          double2_all(arena->kinds.greatest_radius + float_noise(box_scale(box))));
  for (uint32_t i = bullets->first_live; i < bullets->used;) {
    uint32_t near[FEW_BULLETS], count = 0;
    for (uint32_t end = bullets->used - i < FEW_BULLETS ? bullets->used : i + FEW_BULLETS; i < end;
         i++) {
      const Leg *leg = &bullets->legs[i];
      double half = (lesser(bullets->due[i] + slack, until) - now) / 2;
      Double2 velocity = vector_along(axes, &leg->velocity);
      Double2 offset = double2_sub(
          double2_add_scaled(vector_along(axes, &leg->origin), velocity, now + half - leg->start),
          center);
      bool is_apart = double2_any_above(double2_abs(offset),
                                        double2_add_scaled(half_size, double2_abs(velocity), half));
      near[count] = i;
      bool is_live = !leg_has(leg, BULLET_GONE),
           is_plain = !leg_has(leg, BULLET_CURVED | BULLET_LATE);
      count += is_live & !(is_apart & is_plain);
    }
    for (uint32_t k = 0; k < count; k++)
      test_bullet(arena, near[k], newcomer->slot, newcomer->until);
  }
}

static void screen_change(Arena *arena, uint32_t slot, bool segment_is_new) {
  bool glides = target_is_in(&arena->targets.items[slot], GLIDING_GROUPS),
       has_many = arena->bullets.live > FEW_BULLETS;
  if (!glides && has_many) watch(arena, slot);
  if (segment_is_new && (glides || has_many)) return;
  Newcomer newcomer = {slot,
                       glides || has_many ? arena->stepper.segment_end : arena->index.horizon};
  if (has_many)
    nearby_visit(arena,
                 proxy_bounds(&arena->index.proxies[slot], arena->clock.time, newcomer.until),
                 test_nearby_bullet, &newcomer);
  else
    test_every_bullet(arena, &newcomer);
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
