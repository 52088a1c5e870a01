// The flight of a bullet that is not fired.
#include "step/ghost.h"

// How many points draw a parabola, and how many the short leg of a driven flight.
enum { ARC_POINTS = 16, DRIVEN_POINTS = 4 };

typedef struct {
  Vec3 *points;
  uint32_t count, room;
} Trail;

static void add_point(Trail *trail, Vec3 point) {
  if (trail->count < trail->room) trail->points[trail->count] = point;
  trail->count += trail->count < MAX_PREDICTED_POINTS;
}

// Adds the points of a leg that come before its last.
static void add_curve(Trail *trail, const Ghost *ghost, double seconds) {
  if (!leg_has(&ghost->leg, BULLET_CURVED) || leg_has(&ghost->leg, BULLET_SLIDING) || seconds <= 0)
    return;
  int count = ghost->bullet.kind->is_driven ? DRIVEN_POINTS : ARC_POINTS;
  for (int i = 1; i < count; i++)
    add_point(trail, flight_read(&ghost->bullet, seconds * i / count).position);
}

uint32_t arena_predict(Arena *arena, uint32_t kind, Vec3 position, Vec3 velocity, double seconds,
                       Vec3 *points, uint32_t room) {
  refresh_index(arena);
  Ghost ghost;
  ghost_launch(&ghost, &arena->kinds.items[kind], SIGHT_FORECAST, arena->clock.time,
               flat_point(arena, position), flat_vector(arena, velocity));
  Trail trail = {points, 0, room};
  add_point(&trail, ghost.leg.origin);
  double until = arena->clock.time + seconds;
  Outcome outcome;
  while (trail.count < MAX_PREDICTED_POINTS && ghost_next(arena, &ghost, until, &outcome)) {
    add_curve(&trail, &ghost, outcome.time - ghost.leg.start);
    bool is_over = outcome.action == ACT_END || outcome.time == until,
         rests = outcome.action == ACT_REST;
    bool has_moved = outcome.time > ghost.leg.start || outcome.action == ACT_BOUNCE;
    bool is_corner = outcome.action != ACT_FLY_ON || leg_has(&ghost.leg, BULLET_CURVED);
    if ((has_moved && (is_corner || is_over)) || ((is_over || rests) && trail.count == 1))
      add_point(&trail, outcome.state.position);
    if (is_over) return trail.count;
    ghost_follow(&ghost, &outcome);
  }
  if (leg_has(&ghost.leg, BULLET_RESTING)) return trail.count;
  add_curve(&trail, &ghost, until - ghost.leg.start);
  add_point(&trail, flight_read(&ghost.bullet, until - ghost.leg.start).position);
  return trail.count;
}
