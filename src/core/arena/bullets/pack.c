// The bullets as floats, for renderers. The work is bound by memory, so curves are read from a copy
// in floats.
#include "../../platform/wide_lanes.h"
#include "bullets.h"

// How many bullets ahead memory is asked for. The processor's own guesses stop at each page.
enum { PACK_AHEAD = 32 };

void bullets_round_leg(Bullets *bullets, uint32_t index) {
  const Leg *leg = &bullets->legs[index];
  FloatLeg *copy = &bullets->float_legs[index];
  copy->start = leg_has(leg, BULLET_GONE | BULLET_LATE) ? NAN : leg->start;
  if (leg_has(leg, BULLET_GONE)) return;
  Trajectory t = bullets_trajectory(bullets, index);
  const Vec3 *terms[] = {&t.origin, &t.velocity, &t.acceleration, &t.jerk};
  UNROLLED for (int i = 0; i < 12; i++) copy->terms[i] =
      (float)vec3_component(*terms[i / 3], i % 3);
  copy->kind = (float)(leg->kind + 1);
  copy->age = (float)(leg->start - bullets->born[index]);
}

// Each term is the rate of the one before, so one sum gives both the position and the velocity.
INLINE void pack_float_leg(const FloatLeg *leg, float after, Packed *out) {
  static const float jerk_shares[8] = {1.0F / 3, 1.0F / 3, 1.0F / 3};
  Float8 time = float8_all(after),
         sum = float8_mul(float8_load_three(leg->terms + 9), float8_load(jerk_shares));
  sum = float8_add(float8_load(leg->terms + 6), float8_mul(sum, time));
  sum =
      float8_add(float8_load(leg->terms + 3), float8_mul(sum, float8_mul(time, float8_all(0.5F))));
  float8_store(out, float8_add(float8_load(leg->terms), float8_mul(sum, time)));
  out->kind = leg->kind;
  out->age = leg->age + after;
}

// Each store runs over into the next field, which is written after it.
INLINE void pack_line(const Leg *leg, double born, double time, Packed *out) {
  Double4 velocity = double4_load_three(&leg->velocity);
  double4_store_floats(out, double4_add(double4_load(&leg->origin),
                                        double4_mul(velocity, double4_all(time - leg->start))));
  double4_store_floats((char *)out + offsetof(Packed, velocity), velocity);
  out->kind = (float)(leg->kind + 1);
  out->age = (float)(time - born);
}

// These give false for a bullet that is gone.
INLINE bool pack_from_leg(const Bullets *bullets, ptrdiff_t index, ptrdiff_t step, double now,
                          Packed *out) {
  const Leg *leg = &bullets->legs[index];
  PREFETCH_BEYOND(leg, step * PACK_AHEAD);
  if (UNLIKELY(leg_has(leg, BULLET_GONE | BULLET_LATE))) {
    if (leg_has(leg, BULLET_GONE)) return false;
    now = bullet_time(leg, &bullets->tallies[index], now);
  }
  pack_line(leg, bullets->born[index], now, out);
  return true;
}

INLINE bool pack_from_copy(const Bullets *bullets, ptrdiff_t index, ptrdiff_t step, double now,
                           Packed *out) {
  const FloatLeg *copy = &bullets->float_legs[index];
  PREFETCH_BEYOND(copy, step * PACK_AHEAD);
  float after = (float)(now - copy->start);
  if (UNLIKELY(isnan(after))) {
    const Leg *leg = &bullets->legs[index];
    if (leg_has(leg, BULLET_GONE)) return false;
    after = (float)(bullet_time(leg, &bullets->tallies[index], now) - leg->start);
  }
  pack_float_leg(copy, after, out);
  return true;
}

INLINE void pack_one_way(const Bullets *bullets, double now, bool has_copy, ptrdiff_t step,
                         Packed *out) {
  const Bullets local = *bullets; // which no store can change
  ptrdiff_t first = local.first_live, last = (ptrdiff_t)local.used - 1;
  out += step < 0 ? local.live : 0;
  for (ptrdiff_t i = step > 0 ? first : last, end = (step > 0 ? last : first) + step; i != end;
       i += step) {
    Packed *row = step > 0 ? out : out - 1;
    if (has_copy ? pack_from_copy(&local, i, step, now, row)
                 : pack_from_leg(&local, i, step, now, row))
      out += step;
  }
}

// Compiles one loop for each layout and direction.
INLINE void pack_all_in_lanes(const Bullets *bullets, double now, Packed *out) {
  UNROLLED for (int way = 0; way < 4;
                way++) if (way == (bullets->curves ? 2 : 0) + bullets->packs_backwards)
      pack_one_way(bullets, now, way & 2, way & 1 ? -1 : 1, out);
}

WIDE_FUNCTION(pack_all, (const Bullets *bullets, double now, Packed *out), (bullets, now, out))

// Each call begins where the last one ended, which is what the caches still hold.
void bullets_pack(Bullets *bullets, double now, Packed *out) {
  bullets->packs_backwards = !bullets->packs_backwards;
  while (bullets->curves && bullets->rounded < bullets->used)
    bullets_round_leg(bullets, bullets->rounded++);
  if (bullets->live > 0) pack_all(bullets, now, out);
}
