// What a bullet does when its plan brings it to a wall or a solid.
#ifndef RICOCHET_BOUNCE_H
#define RICOCHET_BOUNCE_H

#include "sight.h"

// Each works out the whole outcome. `begin` is when the search for the solid began.
INTERNAL void meet_wall(const Arena *arena, Sight sight, const Bullet *bullet, uint32_t wall,
                        double time, Outcome *outcome);
INTERNAL void meet_solid(const Arena *arena, Sight sight, const Bullet *bullet, uint32_t slot,
                         double begin, double time, Outcome *outcome);

// For a bullet whose slide has ended, or whose rest is in doubt. The outcome has its time and
// state.
INTERNAL void settle(const Arena *arena, Sight sight, const Bullet *bullet, Outcome *outcome);

// How far a sliding bullet may sink into a wall, so that rounding alone is no contact.
INLINE double wall_allowance(const Bullet *bullet) {
  if (!leg_has(bullet->leg, BULLET_GROUNDED)) return 0;
  return contact_skin(vec3_extent(bullet->leg->origin) + vec3_extent(bullet->leg->velocity) +
                      bullet->kind->options.radius);
}

// Whether a bullet has got no further from its last contact than rounding, even that of floats.
INLINE bool is_stall(double travel, Vec3 position, double radius) {
  double scale = vec3_extent(position) + radius;
  return travel <=
         greater(lesser(4 * float_noise(scale), WIDEST_SEAM * radius), 64 * contact_skin(scale));
}

// Where a leg meets a wall, `after` seconds in: exactly on it, unless it began behind it.
INLINE Vec3 position_at_wall(const Wall *wall, const Trajectory *t, double after, double radius,
                             bool began_in_front) {
  Vec3 position = trajectory_position(t, after);
  return began_in_front ? vec3_add_scaled(position, wall->plane.normal,
                                          -plane_gap(&wall->plane, position, radius))
                        : position;
}

// Changes the leg and the tally as an outcome says. `quarry` is NULL unless the bullet is locked.
INTERNAL void follow_outcome(const Bullet *bullet, const Outcome *outcome, const Quarry *quarry);

#endif
