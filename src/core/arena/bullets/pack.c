// The bullets as floats, for renderers.
#include "../../platform/wide_lanes.h"
#include "bullets.h"

// As trajectory_position and trajectory_velocity, on all three axes at once.
INLINE void pack_all_in_lanes(const Bullets *bullets, double now, Packed *out) {
  const Leg *legs = bullets->legs;
  const Curve *curves = bullets->curves;
  const double *born = bullets->born;
  for (size_t i = bullets->first_live, used = bullets->used; i < used; i++) {
    const Leg *leg = &legs[i];
    double time = now;
    if (UNLIKELY(leg_has(leg, BULLET_GONE | BULLET_LATE))) {
      if (leg_has(leg, BULLET_GONE)) continue;
      time = bullet_time(leg, &bullets->tallies[i], now);
    }
    double after = time - leg->start;
    Double4 velocity = double4_load_three(&leg->velocity), mean_velocity = velocity;
    if (leg_has(leg, BULLET_CURVED)) {
      Double4 gained = double4_mul(double4_load_three(&curves[i].acceleration), double4_all(after));
      Double4 bent =
          double4_mul(double4_load_floats(curves[i].jerk), double4_all(after * after / 2));
      mean_velocity = double4_add_scaled(double4_add_scaled(velocity, gained, 0.5), bent, 1.0 / 3);
      velocity = double4_add(double4_add(velocity, gained), bent);
    }
    // Each store runs over into the next field, which is written after it.
    double4_store_floats(
        out, double4_add_scaled(double4_load_three(&leg->origin), mean_velocity, after));
    double4_store_floats((char *)out + offsetof(Packed, velocity), velocity);
    out->kind = (float)(leg->kind + 1);
    out->age = (float)(time - born[i]);
    out++;
  }
}

WIDE_FUNCTION(pack_all, (const Bullets *bullets, double now, Packed *out), (bullets, now, out))

void bullets_pack(const Bullets *bullets, double now, Packed *out) { pack_all(bullets, now, out); }
