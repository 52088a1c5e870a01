#include "lookout.h"

#include "../../platform/lanes.h"
#include "nearby.h"
#include "plans.h"

// The odometer starts again after this many seconds at its own speed, which is then chosen anew.
#define ODOMETER_SECONDS 32
#define SLOWEST_ODOMETER 1e-9

enum { LOOKOUT_BATCH = 256, LOOKOUT_AHEAD = 16 };

static void restart_odometer(Arena *arena) {
  Lookout *lookout = &arena->stepper.lookout;
  Bullets *bullets = &arena->bullets;
  lookout->reading = 0;
  lookout->speed = survey_bullets(arena, arena->clock.time).speed + SLOWEST_ODOMETER;
  for (uint32_t i = bullets->first_live; i < bullets->used; i++)
    if (!leg_has(&bullets->legs[i], BULLET_GONE)) bullets->clearances[i] = -INFINITY;
}

// Bounds each watched target for this segment, and adds how far the bounds have moved.
static void follow_targets(Arena *arena) {
  Lookout *lookout = &arena->stepper.lookout;
  const Targets *targets = &arena->targets;
  double now = arena->clock.time, half = (arena->stepper.segment_end - now) / 2, moved = 0;
  uint32_t count = 0;
  for (uint32_t i = 0; i < targets->list_counts[LIST_WATCHED]; i++) {
    uint32_t slot = targets->lists[LIST_WATCHED][i];
    if (targets->items[slot].group == NO_GROUP) continue;
    const Proxy *proxy = &arena->index.proxies[slot];
    Watched next = {proxy_center(proxy, now + half),
                    proxy->radius + vec3_length(proxy->velocity) * (half + 2 * tie_span(now)),
                    slot};
    const Watched *last = &lookout->targets[count];
    moved = greater(moved, vec3_distance(next.center, last->center) + next.radius - last->radius);
    lookout->targets[count++] = next;
  }
  lookout->reading = lookout->last_reading + moved;
  if (count > lookout->count || now != lookout->until ||
      lookout->reading > ODOMETER_SECONDS * lookout->speed)
    restart_odometer(arena);
  lookout->count = count;
  lookout->until = arena->stepper.segment_end;
}

INLINE float measure_clearance(const Arena *arena, uint32_t index, Vec3 position, Vec3 velocity) {
  const Lookout *lookout = &arena->stepper.lookout;
  const Leg *leg = &arena->bullets.legs[index];
  const Kind *kind = &arena->kinds.items[leg->kind];
  double gap = LARGEST;
  for (const Watched *w = lookout->targets; w < lookout->targets + lookout->count; w++)
    gap = lesser(gap, vec3_distance(position, w->center) - w->radius);
  gap -= kind->options.radius + 8 * contact_skin(vec3_extent(leg->origin));
  if (UNLIKELY(leg_has(leg, BULLET_LATE))) return -INFINITY;
  // A bullet that can outrun the odometer gets less credit for its gap. The extra tenth covers a
  // cubic's error.
  double push = leg_has(leg, BULLET_SLIDING)
                    ? vec3_length(arena->bullets.curves[index].acceleration)
                    : kind->push;
  double square_closing_speed =
      1.1 * vec3_length(velocity) * lookout->speed + push * greater(gap, 0);
  double square_odometer_speed = lookout->speed * lookout->speed;
  return (float)((lookout->reading + gap * square_odometer_speed /
                                         greater(square_closing_speed, square_odometer_speed)) *
                 (1 - BOUND_SLACK));
}

INLINE void screen_bullet(Arena *arena, uint32_t index) {
  const Lookout *lookout = &arena->stepper.lookout;
  Trajectory t = bullets_trajectory(&arena->bullets, index);
  double after = arena->clock.time - arena->bullets.legs[index].start;
  arena->bullets.clearances[index] = measure_clearance(arena, index, trajectory_position(&t, after),
                                                       trajectory_velocity(&t, after));
  if (lookout_clears(arena, index)) return;
  for (const Watched *w = lookout->targets; w < lookout->targets + lookout->count; w++)
    if (may_meet(arena, index, w->slot, lookout->until))
      plan_for_target(arena, index, w->slot, lookout->until);
}

void lookout_screen(Arena *arena) {
  Lookout *lookout = &arena->stepper.lookout;
  Bullets *bullets = &arena->bullets;
  follow_targets(arena);
  lookout->last_reading = lookout->reading + lookout->speed * (lookout->until - arena->clock.time +
                                                               2 * tie_span(lookout->until));
  lookout->needed = (float)(lookout->last_reading * (1 + BOUND_SLACK));
  for (uint32_t first = bullets->first_live / 8 * 8; first < bullets->used;) {
    uint32_t near[LOOKOUT_BATCH + LIST_SLACK];
    uint32_t count = list_floats_at_most(bullets->clearances, &first, bullets->used,
                                         lookout->needed, near, LOOKOUT_BATCH);
    for (uint32_t i = 0; i < count + LOOKOUT_AHEAD; i++) {
      if (i < count) bullets_prefetch_leg(bullets, near[i]);
      if (i >= LOOKOUT_AHEAD) screen_bullet(arena, near[i - LOOKOUT_AHEAD]);
    }
  }
}
