#include "passage.h"

#include "targets.h"

typedef struct {
  const Passage *passage;
  Id id;
  const Shape *shape;
  const Pose *pose;
  Entries *entries;
} Encounter;

INLINE bool touches(const Encounter *e, Vec3 at, double margin) {
  return shape_touches(e->shape, e->pose, at, e->passage->path.radius + margin);
}

INLINE void note_entry(const Encounter *e, double time) {
  if (e->entries->count < COUNT_OF(e->entries->times))
    e->entries->times[e->entries->count++] = time;
}

// Moves a time of entry on until the bullet really is inside. A handler may begin a new leg there,
// and one that began a hair outside would enter again.
static double time_inside(const Encounter *e, double entry, const Moment *end) {
  const Passage *p = e->passage;
  double time = entry, nudge = DBL_EPSILON * (entry + (end->time - p->first.time));
  for (int i = 0; i < 12 && time < end->time; i++) {
    Vec3 at = moment_at(p, time).at, velocity = path_velocity(&p->path, time - p->leg_start);
    if (touches(e, at, 0)) return time;
    time += greater(shape_closing_time(e->shape, e->pose, at, velocity, p->path.radius), 0) +
            nudge * (1 << i);
  }
  return touches(e, end->at, 0) ? end->time : entry;
}

// For a chord that begins outside the target.
INLINE void search_chord(const Encounter *e, const Moment *a, const Moment *b) {
  const Passage *p = e->passage;
  bool sets_out_from_it =
      e->id == p->trip->target && a->time == p->trip->time && a->time == p->leg_start;
  if (sets_out_from_it) return;
  double fraction = !p->timed && touches(e, b->at, 0)
                        ? 1
                        : shape_entry(e->shape, e->pose, a->at, b->at, p->path.radius);
  if (fraction <= 1) {
    double entry = lesser(lerp(a->time, b->time, fraction), b->time);
    note_entry(e, p->timed ? time_inside(e, entry, b) : entry);
  } else if (b == &p->last && p->last_skin > 0 && touches(e, b->at, p->last_skin)) {
    note_entry(e, b->time);
  }
}

// A quarter of a percent of the target's thickness, unless it is all but flat.
static double chord_tolerance(const Encounter *e) {
  double half = greater(vec3_least(e->shape->half), 1e-3 * vec3_greatest(e->shape->half));
  return 0.005 * (half + e->shape->radius) + 1e-6 * e->passage->path.radius +
         SKIN * vec3_extent(e->pose->position) + TINY;
}

// Halves an arc until its chords are close enough to it, dropping the halves that pass clear.
// NOLINTNEXTLINE(misc-no-recursion)
static void search_arc(const Encounter *e, const Moment *a, const Moment *b) {
  const Passage *p = e->passage;
  double sag = passage_sag(p, b->time - a->time), middle = (a->time + b->time) / 2;
  if (sag <= chord_tolerance(e) || middle == a->time || middle == b->time) {
    if (!touches(e, a->at, a == &p->first ? p->first_skin : 0)) search_chord(e, a, b);
    return;
  }
  double margin = sag + p->last_skin;
  if (!touches(e, a->at, margin) &&
      shape_entry(e->shape, e->pose, a->at, b->at, p->path.radius + margin) > 1)
    return;
  Moment cut = moment_at(p, middle);
  search_arc(e, a, &cut);
  search_arc(e, &cut, b);
}

INLINE bool was_inside(const Encounter *e, const Target *target) {
  const Passage *p = e->passage;
  if (p->trip->past == WAS_NOWHERE) return false;
  if (p->trip->past == WAS_HERE) return true;
  const Pose *then =
      p->trip->past == WAS_LAST_STEP ? target_pose(target, p->arena->step - 1) : e->pose;
  return then && shape_touches(e->shape, then, p->trip->was, p->path.radius);
}

void passage_entries(const Passage *passage, uint32_t index, const Pose *pose, Entries *entries) {
  const Target *target = &passage->arena->targets[index];
  Encounter e = {passage, passage->arena->target_ids[index], &target->shape, pose, entries};
  entries->count = 0;
  bool inside = touches(&e, passage->first.at, passage->first_skin);
  if (inside && !was_inside(&e, target)) note_entry(&e, passage->first.time);
  if (passage->path.falling)
    search_arc(&e, &passage->first, &passage->last);
  else if (!inside)
    search_chord(&e, &passage->first, &passage->last);
}
