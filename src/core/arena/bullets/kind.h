// A kind of bullet: its options, and what follows from them in one arena.
#ifndef RICOCHET_KIND_H
#define RICOCHET_KIND_H

#include "../types.h"

typedef struct {
  KindOptions options;
  Vec3 gravity;      // within the plane of play
  Vec3 turning_axis; // unit
  double turning;    // degrees a second
  double top_speed;  // finite
  double forcing;    // radians or e-foldings a second, of turning and drag together
  double slide_friction;
  bool falls;     // gravity acts on it
  bool is_driven; // its flight is neither a line nor a parabola
  bool has_speed_limits;
} Kind;

typedef struct {
  Kind *items;
  uint32_t count;
} Kinds;

INLINE Kind kind_of(KindOptions options, FlatAxes flat) {
  Kind kind;
  kind.options = options;
  kind.gravity = flatten(options.gravity, flat);
  // In a flat arena, only a turn about the flat axis keeps a bullet in the plane.
  Vec3 turning = options.angular_velocity;
  if (flat) turning = flat & (flat - 1) ? VEC3_ZERO : vec3_sub(turning, flatten(turning, flat));
  kind.turning_axis = vec3_direction(turning);
  kind.turning = vec3_length(turning);
  kind.top_speed = lesser(options.max_speed, LARGEST);
  kind.forcing = kind.turning * RADIANS_PER_DEGREE + options.drag;
  kind.slide_friction = options.friction >= 0 ? options.friction : options.bounciness < 1;
  kind.falls = !vec3_is_zero(kind.gravity);
  kind.has_speed_limits = options.min_speed > 0 || options.max_speed < INFINITY;
  kind.is_driven =
      kind.forcing > 0 || options.acceleration != 0 || (kind.falls && kind.has_speed_limits);
  return kind;
}

INLINE bool kind_curves(const Kind *kind) { return kind->falls || kind->is_driven; }
INLINE bool kind_hears(const Kind *kind, EventType type) {
  return kind->options.handlers >> type & 1;
}

INLINE double kind_limit_speed(const Kind *kind, double speed) {
  return clamp(speed, kind->options.min_speed, kind->top_speed);
}

INLINE Vec3 kind_limit_velocity(const Kind *kind, Vec3 velocity) {
  double speed = vec3_length(velocity), limited = kind_limit_speed(kind, speed);
  return limited == speed ? velocity : vec3_mul(vec3_direction(velocity), limited);
}

#endif
