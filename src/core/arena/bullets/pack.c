// The bullets as floats, for renderers. Curves are read from a copy in floats, which is half as
// long and needs no conversion.
#include "../../platform/wide_lanes.h"
#include "bullets.h"

// How many bullets ahead memory is asked for. The processor's own guesses stop at each page.
enum { PACK_AHEAD = 32 };

enum { KIND_TERM = 12, AGE_TERM };

void bullets_round_leg(Bullets *bullets, uint32_t index, double now) {
  const Leg *leg = &bullets->legs[index];
  FloatLeg *copy = &bullets->float_legs[index];
  if (leg_has(leg, BULLET_GONE)) {
    memset(copy, 0, sizeof *copy);
    return;
  }
  Trajectory t = bullets_trajectory(bullets, index);
  const Vec3 *terms[] = {&t.origin, &t.velocity, &t.acceleration, &t.jerk};
  UNROLLED for (int i = 0; i < 12; i++) copy->terms[i] =
      (float)vec3_component(*terms[i / 3], i % 3);
  copy->terms[KIND_TERM] = (float)(leg->kind + 1);
  copy->terms[AGE_TERM] = (float)(leg->start - bullets->born[index]);
  // The clock stands still while a bullet is late.
  copy->start = leg_has(leg, BULLET_LATE)
                    ? now - (bullet_time(leg, &bullets->tallies[index], now) - leg->start)
                    : leg->start;
}

// Each term is the rate of the one before, so one sum gives both the position and the velocity.
INLINE void pack_float_leg(const FloatLeg *leg, double time, Packed *out) {
  static const float jerk_shares[4] = {1.0F / 3, 1.0F / 3, 1.0F / 3};
  float after = (float)(time - leg->start);
  Float8 afters = float8_all(after), sum = float8_of_products(leg->terms + 9, jerk_shares);
  sum = float8_add(float8_load(leg->terms + 6), float8_mul(sum, afters));
  sum = float8_add(float8_load(leg->terms + 3), float8_mul(sum, float8_all(after / 2)));
  float8_store(out, float8_add(float8_load(leg->terms), float8_mul(sum, afters)));
  out->age = leg->terms[AGE_TERM] + after;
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

// Where there are many gaps, a branch would often be mispredicted. So a gap is then written too,
// and written over.
INLINE bool pack_from_copy(const FloatLeg *copy, bool skips_gaps, double now, Packed *out) {
  uint32_t kind; // as bits, which spares the busy vector units
  memcpy(&kind, &copy->terms[KIND_TERM], sizeof kind);
  if (skips_gaps && UNLIKELY(kind == 0)) return false;
  pack_float_leg(copy, now, out);
  memcpy(&out->kind, &kind, sizeof kind);
  return kind != 0;
}

typedef enum { FROM_LEGS, FROM_DENSE_COPY, FROM_SPARSE_COPY, PACK_SOURCES } PackSource;

INLINE void pack_one_way(const Bullets *bullets, double now, PackSource source, ptrdiff_t step,
                         Packed *out) {
  const Bullets local = *bullets; // which no store can change
  ptrdiff_t first = local.first_live, last = (ptrdiff_t)local.used - 1;
  out += step < 0 ? local.live : 0;
  for (ptrdiff_t i = step > 0 ? first : last, end = (step > 0 ? last : first) + step; i != end;
       i += step) {
    Packed *row = step > 0 ? out : out - 1;
    out += step * (source == FROM_LEGS
                       ? pack_from_leg(&local, i, step, now, row)
                       : pack_from_copy(&local.float_legs[i], source == FROM_DENSE_COPY, now, row));
  }
}

// Compiles one loop for each source and direction.
INLINE void pack_all_in_lanes(const Bullets *bullets, double now, Packed *out) {
  uint32_t gaps = bullets->used - bullets->first_live - bullets->live;
  int source = !bullets->curves            ? FROM_LEGS
               : gaps < bullets->live / 32 ? FROM_DENSE_COPY
                                           : FROM_SPARSE_COPY;
  UNROLLED for (int way = 0; way < 2 * PACK_SOURCES; way++) {
    if (way == 2 * source + bullets->packs_backwards)
      pack_one_way(bullets, now, (PackSource)(way / 2), way % 2 ? -1 : 1, out);
  }
}

WIDE_FUNCTION(pack_all, (const Bullets *bullets, double now, Packed *out), (bullets, now, out))

// Each call begins where the last one ended, which is what the caches still hold.
void bullets_pack(Bullets *bullets, double now, Packed *out) {
  bullets->packs_backwards = !bullets->packs_backwards;
  while (bullets->curves && bullets->rounded < bullets->used)
    bullets_round_leg(bullets, bullets->rounded++, now);
  if (bullets->live > 0) pack_all(bullets, now, out);
}
