// The bullets as floats, for renderers.
#include "../../platform/wide_lanes.h"
#include "bullets.h"

// How many bullets ahead memory is asked for. The processor's own guesses stop at each page.
enum { PACK_AHEAD = 32 };

// As trajectory_position and trajectory_velocity, on all three axes at once.
INLINE void pack_bullet(const Leg *leg, const Curve *curve, double time, double born, Packed *out) {
  Double4 after = double4_all(time - leg->start), velocity = double4_load_three(&leg->velocity),
          mean_velocity = velocity;
  if (leg_has(leg, BULLET_CURVED)) {
    Double4 half = double4_mul(after, double4_all(0.5)),
            acceleration = double4_load_three(&curve->acceleration);
    Double4 gained = double4_mul(double4_load_floats(curve->jerk), half);
    mean_velocity =
        double4_add(velocity, double4_mul(double4_add_scaled(acceleration, gained, 2.0 / 3), half));
    velocity = double4_add(velocity, double4_mul(double4_add(acceleration, gained), after));
  }
  // Each store runs over into the next field, which is written after it.
  double4_store_floats(out,
                       double4_add(double4_load(&leg->origin), double4_mul(mean_velocity, after)));
  double4_store_floats((char *)out + offsetof(Packed, velocity), velocity);
  out->kind = (float)(leg->kind + 1);
  out->age = (float)(time - born);
}

INLINE void pack_one_way(const Bullets *bullets, double now, ptrdiff_t step, Packed *out) {
  const Leg *legs = bullets->legs;
  const Curve *curves = bullets->curves ? bullets->curves : (const Curve *)legs; // then unread
  const double *born = bullets->born;
  ptrdiff_t first = bullets->first_live, last = (ptrdiff_t)bullets->used - 1;
  if (step < 0) out += bullets->live - 1;
  for (ptrdiff_t i = step > 0 ? first : last, end = (step > 0 ? last : first) + step; i != end;
       i += step) {
    PREFETCH_BEYOND(&legs[i], step * PACK_AHEAD);
    PREFETCH_BEYOND(&curves[i], step * PACK_AHEAD);
    PREFETCH_BEYOND(out, step * PACK_AHEAD);
    double time = now;
    if (UNLIKELY(leg_has(&legs[i], BULLET_GONE | BULLET_LATE))) {
      if (leg_has(&legs[i], BULLET_GONE)) continue;
      time = bullet_time(&legs[i], &bullets->tallies[i], now);
    }
    pack_bullet(&legs[i], &curves[i], time, born[i], out);
    out += step;
  }
}

INLINE void pack_all_in_lanes(const Bullets *bullets, double now, bool backwards, Packed *out) {
  if (backwards)
    pack_one_way(bullets, now, -1, out);
  else
    pack_one_way(bullets, now, 1, out);
}

WIDE_FUNCTION(pack_all, (const Bullets *bullets, double now, bool backwards, Packed *out),
              (bullets, now, backwards, out))

// Each call begins where the last one ended, which is what the caches still hold.
void bullets_pack(Bullets *bullets, double now, Packed *out) {
  bullets->packs_backwards = !bullets->packs_backwards;
  if (bullets->live > 0) pack_all(bullets, now, bullets->packs_backwards, out);
}
