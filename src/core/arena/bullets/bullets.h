// The bullets, as arrays in order of id. One that is gone keeps its place until a compaction.
#ifndef RICOCHET_BULLETS_H
#define RICOCHET_BULLETS_H

#include "../../geometry/approach.h"
#include "../../platform/assertions.h"
#include "../ids.h"
#include "kind.h"

enum {
  BULLET_GONE = 1 << 0,
  // How it moves:
  BULLET_CURVED = 1 << 1,    // it has a Curve
  BULLET_SLIDING = 1 << 2,   // that Curve runs along a surface
  BULLET_GROUNDED = 1 << 3,  // it has slid since it last bounced
  BULLET_RESTING = 1 << 4,   //
  BULLET_UNSETTLED = 1 << 5, // whether it rests must be decided again, at once
  BULLET_STOPPED = 1 << 6,   // it has no speed, but has a Heading
  // How its leg began, which decides whether it hits a target that it began inside:
  BULLET_NEWBORN = 1 << 7,  // it was fired
  BULLET_JUMPED = 1 << 8,   // it was moved, or changed its radius or mask, and has a Former
  BULLET_SWITCHED = 1 << 9, // it was locked on a target that it had not been able to hit
  BULLET_UNSEEN = 1 << 10,  // no step has looked at it since it was fired or moved
  // The rest:
  BULLET_HAS_HIT = 1 << 11, // it may still be inside a target that it has hit
  BULLET_LOCKED = 1 << 12,  // it has a Lock
  BULLET_TIMED = 1 << 13,   // it has Timers
  BULLET_LATE = 1 << 14,    // it was fired in the past, and has yet to catch up
  BULLET_FLAGS = (1 << 15) - 1,

  BULLET_MOTION_FLAGS =
      BULLET_CURVED | BULLET_SLIDING | BULLET_RESTING | BULLET_UNSETTLED | BULLET_STOPPED,
  BULLET_ARRIVAL_FLAGS = BULLET_NEWBORN | BULLET_JUMPED | BULLET_SWITCHED,
};

// A bullet rests after this many events within one second of the clock, or this many contacts in a
// row that only rounding separates.
enum { MAX_EVENTS = 100000, MAX_STALLS = 500 };

// A stretch of flight that one formula describes. It fills one cache line.
typedef struct {
  Vec3 origin;
  double start;
  Vec3 velocity;
  uint16_t kind, flags;
  uint32_t events : 17, stalls : 9;
  uint32_t grace : 6; // 0, or the leg ignores the solids beside it for 2^(1 - grace) seconds
} Leg;

STATIC_ASSERT(a_leg_fills_a_cache_line, sizeof(Leg) == 64);

typedef struct {
  double event_time;   // of its last hit or timer. Only hits after that one remain:
  uint32_t hit_serial; // those that are later, or as late and of a target with a greater serial
  uint32_t bounces_left, pierce_left;
  Ref data;
} Tally;

// What a bullet will do next, in the order in which ties go.
typedef enum {
  CAUSE_HIT,
  CAUSE_TIMER,
  CAUSE_LIFETIME,
  CAUSE_SETTLING,
  CAUSE_SOLID,
  CAUSE_WALL,
  CAUSE_LEG_END,
  CAUSE_CAUGHT_UP,
} Cause;

// A cache: it can always be worked out again from the leg.
typedef struct {
  uint32_t item : 24; // the target's slot, or the wall's index
  uint32_t cause : 7;
  uint32_t tied : 1; // some hit may be as good as simultaneous
  uint32_t version;  // of the target
} Plan;

// The due time of a bullet that has no plan.
#define UNPLANNED (-INFINITY)

typedef struct {
  Vec3 acceleration;
  float jerk[3];
  float duration;
} Curve;

typedef struct {
  float x, y, z;
} Heading;

typedef struct {
  double expiry, alarm;
} Timers;

// A bullet as it was before it jumped.
typedef struct {
  Vec3 position;
  uint32_t kind;
  uint32_t hit_serial; // the greatest that it had hit at that same instant, or 0
} Former;

// The bullets that are locked on one target are linked, by index.
typedef struct {
  Id target;
  uint32_t previous, next;
} Lock;

// A leg as Pack needs it, in one cache line where a curve has two.
typedef struct {
  // Position, velocity, acceleration, jerk, kind and age. All are 0 for a bullet that is gone.
  float terms[14];
  double start;
} FloatLeg;

typedef struct {
  Leg *legs;
  double *due, *born;
  Id *ids;
  Tally *tallies;
  Plan *plans;
  float *clearances; // a cache, like the plans: see Lookout
  // These exist once some bullet has needed them, and a flag says whether its row means anything.
  Curve *curves;
  Heading *headings;
  Timers *timers;
  Lock *locks;
  Former *formers;

  uint32_t used, live;
  uint32_t first_live; // all before it are gone
  uint32_t listening;  // how many are of a kind that has a handler
  // A cache, which exists once curves have been packed.
  FloatLeg *float_legs;
  uint32_t rounded; // how many of them are kept up to date
  bool packs_backwards;
} Bullets;

// One bullet's rows. They are good until the arrays grow or are compacted.
typedef struct {
  Leg *leg;
  Tally *tally;
  Curve *curve;
  Heading *heading;
  const Kind *kind;
} Bullet;

INLINE Bullet bullet_at(const Bullets *bullets, const Kinds *kinds, uint32_t index) {
  ASSERT(index < bullets->used);
  return (Bullet){&bullets->legs[index], &bullets->tallies[index],
                  bullets->curves ? &bullets->curves[index] : NULL,
                  bullets->curves ? &bullets->headings[index] : NULL,
                  &kinds->items[bullets->legs[index].kind]};
}

INLINE bool leg_has(const Leg *leg, int flags) { return leg->flags & flags; }
INLINE void leg_set(Leg *leg, int flags) { leg->flags = (uint16_t)(leg->flags | flags); }
INLINE void leg_clear(Leg *leg, int flags) { leg->flags = (uint16_t)(leg->flags & ~flags); }

INLINE double leg_grace(const Leg *leg) { return leg->grace ? ldexp(1, 1 - (int)leg->grace) : 0; }

INLINE Trajectory leg_trajectory(const Leg *leg, const Curve *curve) {
  if (!leg_has(leg, BULLET_CURVED)) return straight_trajectory(leg->origin, leg->velocity);
  ASSERT(curve);
  Vec3 jerk = {curve->jerk[0], curve->jerk[1], curve->jerk[2]};
  return (Trajectory){leg->origin, leg->velocity, curve->acceleration, jerk, true};
}

INLINE Trajectory bullets_trajectory(const Bullets *bullets, uint32_t index) {
  const Leg *leg = &bullets->legs[index];
  return leg_trajectory(leg, leg_has(leg, BULLET_CURVED) ? &bullets->curves[index] : NULL);
}

INLINE Ball bullet_ball(const Bullet *b) {
  return (Ball){leg_trajectory(b->leg, b->curve), b->leg->start,
                leg_has(b->leg, BULLET_CURVED) ? b->curve->duration : INFINITY,
                b->kind->options.radius};
}

// The time that a bullet has got to: the arena's, unless it is late.
INLINE double bullet_time(const Leg *leg, const Tally *tally, double now) {
  return UNLIKELY(leg_has(leg, BULLET_LATE)) ? greater(leg->start, tally->event_time) : now;
}

INLINE void bullets_prefetch_leg(const Bullets *bullets, uint32_t index) {
  PREFETCH(&bullets->legs[index]);
  if (!bullets->curves) return;
  PREFETCH(&bullets->curves[index]);
  PREFETCH(&bullets->curves[index].duration);
}

// All that an event needs.
INLINE void bullets_prefetch(const Bullets *bullets, const Kinds *kinds, uint32_t index) {
  bullets_prefetch_leg(bullets, index);
  PREFETCH(&bullets->tallies[index]);
  PREFETCH(&bullets->plans[index]);
  if (kinds->some_expire) PREFETCH(&bullets->born[index]);
}

// NONE for one that is gone.
INLINE uint32_t bullets_find(const Bullets *bullets, Id id) {
  uint32_t index = index_of_id(bullets->ids, bullets->used, id);
  return index == NONE || leg_has(&bullets->legs[index], BULLET_GONE) ? NONE : index;
}

// `guess` may be any number.
INLINE uint32_t bullets_find_from(const Bullets *bullets, Id id, uint32_t guess) {
  bool is_right = guess < bullets->used && bullets->ids[guess] == id &&
                  !leg_has(&bullets->legs[guess], BULLET_GONE);
  return is_right ? guess : bullets_find(bullets, id);
}

INLINE Timers bullets_timers(const Bullets *bullets, uint32_t index, const Kind *kind) {
  if (leg_has(&bullets->legs[index], BULLET_TIMED)) return bullets->timers[index];
  return (Timers){kind->options.lifetime < INFINITY ? bullets->born[index] + kind->options.lifetime
                                                    : INFINITY,
                  INFINITY};
}

// Copies a bullet's rows, other than its plan.
INTERNAL void bullets_copy(Bullets *to, uint32_t place, const Bullets *from, uint32_t index);

// Closes the gaps. Indices change, so the locks must be linked again; ids and order do not.
INTERNAL void bullets_compact(Bullets *bullets);

// `first` is the head of the list of the bullet's target.
INTERNAL void bullets_link_lock(Bullets *bullets, uint32_t index, uint32_t *first);
INTERNAL void bullets_unlink_lock(Bullets *bullets, uint32_t index, uint32_t *first);

INTERNAL void bullets_round_leg(Bullets *bullets, uint32_t index, double now);

INLINE void bullets_note_change(Bullets *bullets, uint32_t index, double now) {
  if (index < bullets->rounded) bullets_round_leg(bullets, index, now);
}

INTERNAL void bullets_pack(Bullets *bullets, double now, Packed *out);

#endif
