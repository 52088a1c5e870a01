// A kind of bullet: its options, and what follows from them in one arena.
#ifndef RICOCHET_KIND_H
#define RICOCHET_KIND_H

#include "../types.h"

// What is the same for every step of flight that has one length.
typedef struct {
  double seconds;
  double gain; // of speed, for each unit of acceleration, less what drag takes from it
  SinCos turn;
} Stride;

typedef struct {
  KindOptions options;
  Vec3 gravity;      // within the plane of play
  Vec3 turning_axis; // unit
  double turning;    // degrees a second
  double top_speed;  // finite
  double forcing;    // radians or e-foldings a second, of turning and drag together
  double push;       // bounds how fast it speeds up
  double slide_friction;
  double longest_leg;            // seconds
  Stride usual_stride;           // of a leg that is so long
  Stride whole_stride;           // all of such a leg at once
  double cruise_from, cruise_to; // between these speeds, every leg is so long and meets no limit
  bool falls;                    // gravity acts on it
  bool is_driven;                // its flight is neither a line nor a parabola
  bool has_speed_limits;
  bool bounces_plainly; // a wall only reflects it, and no handler is told
} Kind;

typedef struct {
  Kind *items;
  uint32_t count;
  double greatest_radius;
  bool some_expire;
} Kinds;

INLINE uint32_t kinds_add(Kinds *kinds, const Kind *kind) {
  kinds->items[kinds->count] = *kind;
  kinds->greatest_radius = greater(kinds->greatest_radius, kind->options.radius);
  kinds->some_expire |= kind->options.lifetime < INFINITY;
  return kinds->count++;
}

INLINE bool kind_curves(const Kind *kind) { return kind->falls || kind->is_driven; }
INLINE bool kind_hears(const Kind *kind, EventType type) {
  return kind->options.handlers >> type & 1;
}

INLINE double kind_limit_speed(const Kind *kind, double speed) {
  return clamp(speed, kind->options.min_speed, kind->top_speed);
}

INLINE Vec3 kind_limit_velocity(const Kind *kind, Vec3 velocity) {
  double square = vec3_square(velocity), least = kind->options.min_speed;
  if (square >= least * least && square <= kind->top_speed * kind->top_speed) return velocity;
  double speed = sqrt(square), limited = kind_limit_speed(kind, speed);
  return limited == speed ? velocity : vec3_mul(vec3_direction(velocity), limited);
}

#endif
