#include "sweep.h"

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

static void note_hit(Sweep *s, double time) {
  if (!is_earlier(s->trip->time, s->trip->target, time, s->id)) return;
  s->hits++;
  if (!is_earlier(time, s->id, s->hit_time, s->hit_target)) return;
  s->hit_time = time;
  s->hit_target = s->id;
}

// Moves a time of entry on until the bullet really is inside. A handler may begin a new leg there,
// and one that began a hair outside would enter again.
static double time_inside(const Sweep *s, double entry, Moment end) {
  double time = entry, nudge = DBL_EPSILON * (entry + (end.time - s->first.time));
  for (int i = 0; i < 12 && time < end.time; i++, nudge *= 2) {
    Vec3 at = moment_at(s, time).at, velocity = path_velocity(&s->path, time - s->leg_start);
    if (shape_touches(s->shape, s->pose, at, s->path.radius)) return time;
    time += greater(shape_closing_time(s->shape, s->pose, at, velocity, s->path.radius), 0) + nudge;
  }
  return shape_touches(s->shape, s->pose, end.at, s->path.radius) ? end.time : entry;
}

// A quarter of a percent of the target's thickness, unless it is all but flat.
static double chord_tolerance(const Sweep *s) {
  double half = greater(vec3_least(s->shape->half), 1e-3 * vec3_greatest(s->shape->half));
  return 0.005 * (half + s->shape->radius) + 1e-6 * s->path.radius +
         SKIN * vec3_extent(s->pose->position);
}

// Halves an arc until its chords are close enough to it, dropping the halves that pass clear.
static void search_between(Sweep *s, Moment a, Moment b) { // NOLINT(misc-no-recursion)
  double radius = s->path.radius, middle = (a.time + b.time) / 2;
  if (b.time < s->trip->time || (!s->counting && a.time > s->hit_time)) return;
  if (s->path.falling && a.time < middle && middle < b.time) {
    double margin = sag(s, b.time - a.time);
    if (margin > chord_tolerance(s) + 1e-30) {
      if (!shape_touches(s->shape, s->pose, a.at, radius + margin) &&
          shape_entry(s->shape, s->pose, a.at, b.at, radius + margin) > 1)
        return;
      search_between(s, a, moment_at(s, middle));
      search_between(s, moment_at(s, middle), b);
      return;
    }
  }
  bool sets_out_from_it =
      s->id == s->trip->target && a.time == s->trip->time && a.time == s->leg_start;
  if (sets_out_from_it || shape_touches(s->shape, s->pose, a.at, radius)) return;
  double fraction = shape_entry(s->shape, s->pose, a.at, b.at, radius);
  if (fraction > 1) return;
  double entry = lesser(lerp(a.time, b.time, fraction), b.time);
  note_hit(s, s->counting ? entry : time_inside(s, entry, b));
}

static bool was_inside(const Sweep *s, const Target *target) {
  if (s->trip->past == WAS_NOWHERE) return false;
  if (s->trip->past == WAS_HERE) return true;
  const Pose *then =
      s->trip->past == WAS_LAST_STEP ? target_pose(target, s->arena->step - 1) : s->pose;
  return then && shape_touches(s->shape, then, s->trip->was, s->path.radius);
}

static void search_target(Sweep *s, uint32_t index) {
  const Target *target = &s->arena->targets[index];
  s->pose = target_pose(target, s->arena->step);
  if (!s->pose || !(target->layers & s->mask)) return;
  s->id = s->arena->target_ids[index];
  s->shape = &target->shape;
  if (shape_touches(s->shape, s->pose, s->first.at, s->path.radius) && !was_inside(s, target))
    note_hit(s, s->first.time);
  search_between(s, s->first, s->last);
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

static void search(Sweep *s, Nearby nearby) {
  s->hits = 0;
  s->hit_time = INFINITY;
  if (!nearby.targets) search_tree(s);
  for (uint32_t i = 0; i < nearby.count; i++) search_target(s, nearby.targets[i]);
}

bool sweep(const Arena *arena, Bullet bullet, Trip *trip, Nearby nearby) {
  bool silent = !(bullet.kind->handlers & 1U << EVENT_HIT);
  if (silent && bullet.kind->pierce == UNLIMITED) return false;
  uint32_t locked = bullet.leg->flags & LOCKED ? find_target(arena, bullet.ledger->lock) : NONE;
  if (locked != NONE) nearby = (Nearby){&locked, 1};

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
  search(&s, nearby);
  if (s.hits == 0) return false;
  if (s.counting) {
    if (s.hits <= bullet.ledger->pierce_left) {
      bullet.ledger->pierce_left -= s.hits;
      return false;
    }
    s.counting = false;
    search(&s, nearby);
  }
  trip->time = s.hit_time;
  trip->target = s.hit_target;
  return true;
}
