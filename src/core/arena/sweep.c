#include "sweep.h"

#include "grid.h"
#include "targets.h"

// A time, and where the bullet is then.
typedef struct {
  double time;
  Vec3 at;
} Moment;

typedef struct {
  const Arena *arena;
  const Trip *trip;
  Path path;
  double leg_start, pull;
  uint32_t mask;
  Moment first, last;

  Id id; // the target under test
  const Shape *shape;
  const Pose *pose;

  bool counting; // tally the hits instead of finding the first
  uint32_t hits;
  double hit_time;
  Id hit_target;
} Sweep;

INLINE Moment moment_at(const Sweep *s, double time) {
  return (Moment){time, path_position(&s->path, time - s->leg_start)};
}

// The furthest that the arc strays from its chord.
INLINE double sag(const Sweep *s, double duration) { return s->pull * duration * duration / 8; }

INLINE bool is_earlier(double time, Id id, double other_time, Id other_id) {
  return time < other_time || (time == other_time && id < other_id);
}

INLINE void note_hit(Sweep *s, double time) {
  if (!is_earlier(s->trip->time, s->trip->target, time, s->id)) return;
  s->hits++;
  if (!is_earlier(time, s->id, s->hit_time, s->hit_target)) return;
  s->hit_time = time;
  s->hit_target = s->id;
}

// Moves a time of entry on until the bullet really is inside. A handler may begin a new leg there,
// and one that began a hair outside would enter again.
static double time_inside(const Sweep *s, double entry, const Moment *end) {
  double time = entry, nudge = DBL_EPSILON * (entry + (end->time - s->first.time));
  for (int i = 0; i < 12 && time < end->time; i++) {
    Vec3 at = moment_at(s, time).at, velocity = path_velocity(&s->path, time - s->leg_start);
    if (shape_touches(s->shape, s->pose, at, s->path.radius)) return time;
    time += greater(shape_closing_time(s->shape, s->pose, at, velocity, s->path.radius), 0) +
            nudge * (1 << i);
  }
  return shape_touches(s->shape, s->pose, end->at, s->path.radius) ? end->time : entry;
}

// A quarter of a percent of the target's thickness, unless it is all but flat.
static double chord_tolerance(const Sweep *s) {
  double half = greater(vec3_least(s->shape->half), 1e-3 * vec3_greatest(s->shape->half));
  return 0.005 * (half + s->shape->radius) + 1e-6 * s->path.radius +
         SKIN * vec3_extent(s->pose->position) + 1e-30;
}

INLINE void search_chord(Sweep *s, const Moment *a, const Moment *b) {
  if (s->id == s->trip->target && a->time == s->trip->time && a->time == s->leg_start)
    return; // it set out from there
  bool when_is_moot = s->counting && shape_touches(s->shape, s->pose, b->at, s->path.radius);
  double fraction = when_is_moot ? 1 : shape_entry(s->shape, s->pose, a->at, b->at, s->path.radius);
  if (fraction > 1) return;
  double entry = lesser(lerp(a->time, b->time, fraction), b->time);
  note_hit(s, s->counting ? entry : time_inside(s, entry, b));
}

// Halves an arc until its chords are close enough to it, dropping the halves that pass clear.
static void search_arc(Sweep *s, const Moment *a, const Moment *b) { // NOLINT(misc-no-recursion)
  if (b->time < s->trip->time || (!s->counting && a->time > s->hit_time)) return;
  double margin = sag(s, b->time - a->time), radius = s->path.radius,
         middle = (a->time + b->time) / 2;
  if (margin <= chord_tolerance(s) || middle == a->time || middle == b->time) {
    if (!shape_touches(s->shape, s->pose, a->at, radius)) search_chord(s, a, b);
  } else if (shape_touches(s->shape, s->pose, a->at, radius + margin) ||
             shape_entry(s->shape, s->pose, a->at, b->at, radius + margin) <= 1) {
    Moment cut = moment_at(s, middle);
    search_arc(s, a, &cut);
    search_arc(s, &cut, b);
  }
}

INLINE bool was_inside(const Sweep *s, const Target *target) {
  if (s->trip->past == WAS_NOWHERE) return false;
  if (s->trip->past == WAS_HERE) return true;
  const Pose *then =
      s->trip->past == WAS_LAST_STEP ? target_pose(target, s->arena->step - 1) : s->pose;
  return then && shape_touches(s->shape, then, s->trip->was, s->path.radius);
}

static void search_target(Sweep *s, uint32_t index) {
  const Target *target = &s->arena->targets[index];
  s->pose = target_pose(target, s->arena->step);
  if (!s->pose || target->gone || !(target->layers & s->mask)) return;
  s->id = s->arena->target_ids[index];
  s->shape = &target->shape;
  bool inside = shape_touches(s->shape, s->pose, s->first.at, s->path.radius);
  if (inside && !was_inside(s, target)) note_hit(s, s->first.time);
  if (s->path.falling)
    search_arc(s, &s->first, &s->last);
  else if (!inside)
    search_chord(s, &s->first, &s->last);
}

static void search_tree(Sweep *s) {
  double duration = s->last.time - s->first.time;
  Vec3 way = vec3_sub(s->last.at, s->first.at);
  // Besides the arc's sag, the clock's rounding blurs where the bullet is at a given time.
  double blur =
      64 * DBL_EPSILON * s->last.time * vec3_extent(s->path.velocity) + SKIN * vec3_extent(way);
  Probe probe;
  probe_begin(&probe, &s->arena->target_tree, s->first.at, way,
              vec3_all(s->path.radius + 2 * sag(s, duration) + blur), 1);
  bool prunes = duration > 0 && !s->path.falling;
  if (prunes) probe.since = (s->trip->time - s->first.time) / duration;
  for (uint32_t index; (index = probe_next(&probe)) != NONE;) {
    search_target(s, index);
    if (prunes && s->hits && !s->counting) probe.until = (s->hit_time - s->first.time) / duration;
  }
}

// False if there is no grid, or it cannot tell.
INLINE bool search_grid(Sweep *s) {
  const Arena *arena = s->arena;
  double room = arena->grid.reach - s->path.radius - sag(s, s->last.time - s->first.time);
  Vec3 half_way = vec3_mul(vec3_sub(s->last.at, s->first.at), 0.5);
  if (!arena->grid.laid || vec3_extent(half_way) > room) return false;
  uint32_t cell = grid_cell(&arena->grid, vec3_add(s->first.at, half_way));
  if (arena->cell_counts[cell] == CROWDED) return false;
  for (uint32_t i = 0; i < arena->cell_counts[cell]; i++)
    search_target(s, arena->cells[cell].targets[i]);
  return true;
}

INLINE void search(Sweep *s, uint32_t locked) {
  s->hits = 0;
  s->hit_time = INFINITY;
  if (locked != NONE)
    search_target(s, locked);
  else if (!search_grid(s))
    search_tree(s);
}

bool sweep(const Arena *arena, uint32_t index, Trip *trip) {
  Bullet bullet = bullet_at(arena, index);
  bool silent = !(bullet.kind->handlers & 1U << EVENT_HIT);
  if (silent && bullet.kind->pierce == UNLIMITED) return false;
  uint32_t locked = bullet.leg->flags & LOCKED ? find_target(arena, bullet.ledger->lock) : NONE;

  Sweep s;
  s.arena = arena;
  s.trip = trip;
  s.path = flight_path(bullet);
  s.leg_start = bullet.leg->start;
  s.pull = s.path.falling ? vec3_length(s.path.gravity) : 0;
  s.mask = bullet.kind->mask;
  s.first = moment_at(&s, greater(s.leg_start, arena->step_start));
  s.last = moment_at(&s, clamp(*bullet.due, s.first.time, arena->time));
  s.hit_target = 0;
  s.counting = silent && !trip->target && bullet.kind->pierce > 0;
  search(&s, locked);
  if (s.hits == 0) return false;
  if (s.counting) {
    if (s.hits <= bullet.ledger->pierce_left) {
      bullet.ledger->pierce_left -= s.hits;
      return false;
    }
    s.counting = false;
    search(&s, locked);
  }
  trip->time = s.hit_time;
  trip->target = s.hit_target;
  return true;
}
