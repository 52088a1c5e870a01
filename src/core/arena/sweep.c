#include "sweep.h"

#include "grid.h"
#include "passage.h"
#include "storage.h"
#include "targets.h"

// A search for each hit would cost a wide blast the square of its hits. So after this many in a
// row, the rest are listed at once.
enum { LONG_STREAK = 8 };

typedef enum { COUNT_ALL, LIST_ALL, FIND_FIRST, BREAK_TIE } Goal;

typedef struct {
  Passage passage;
  Arena *arena;
  uint32_t mask, locked;
  Goal goal;
  uint32_t hits;
  Found first;
  double runner_up; // the next time after the first's
  double horizon;   // later hits are of no interest
} Sweep;

INLINE void note_hit(Sweep *s, Found hit) {
  const Trip *trip = s->passage.trip;
  if (trip->target && fabs(hit.when - trip->time) <= tie_span(s->arena)) hit.when = trip->time;
  if (!found_before((Found){trip->time, trip->target}, hit) || hit.when > s->horizon) return;
  uint32_t slot = s->arena->used[AGENDA] + s->hits++;
  if (s->goal == LIST_ALL && slot < s->arena->agenda_limit) s->arena->agenda[slot] = hit;
  if (s->goal == BREAK_TIE)
    s->first = (Found){greater(hit.when, s->first.when),
                       hit.target < s->first.target ? hit.target : s->first.target};
  if (s->goal != FIND_FIRST) return;
  if (hit.when != s->first.when)
    s->runner_up = lesser(s->runner_up, greater(hit.when, s->first.when));
  if (found_before(hit, s->first)) s->first = hit;
  s->horizon = s->first.when + tie_span(s->arena);
}

static void search_target(Sweep *s, uint32_t index) {
  const Target *target = &s->arena->targets[index];
  const Pose *pose = target_pose(target, s->arena->step);
  if (!pose || target->gone || !(target->layers & s->mask)) return;
  Entries entries;
  passage_entries(&s->passage, index, pose, &entries);
  for (uint32_t i = 0; i < entries.count; i++)
    note_hit(s, (Found){entries.times[i], s->arena->target_ids[index]});
}

// How far from its chord the bullet can touch anything.
INLINE double girth(const Passage *p) {
  return p->path.radius + passage_sag(p, p->last.time - p->first.time) + p->first_skin +
         p->last_skin;
}

static void search_tree(Sweep *s) {
  const Passage *p = &s->passage;
  double duration = p->last.time - p->first.time, slack = tie_span(s->arena);
  Vec3 way = vec3_sub(p->last.at, p->first.at);
  double blur = slack * (vec3_extent(p->path.velocity) + p->pull * (p->last.time - p->leg_start));
  Probe probe;
  probe_begin(&probe, &s->arena->target_tree, p->first.at, way,
              vec3_all(1.01 * girth(p) + 2 * blur), 1);
  if (duration > 0) probe.since = (p->trip->time - p->first.time) / duration;
  for (uint32_t index; (index = probe_next(&probe)) != NONE;) {
    search_target(s, index);
    if (duration > 0) probe.until = lesser((s->horizon - p->first.time) / duration, 1);
  }
}

// False if there is no grid, or it cannot tell.
INLINE bool search_grid(Sweep *s) {
  const Arena *arena = s->arena;
  Vec3 half_way = vec3_mul(vec3_sub(s->passage.last.at, s->passage.first.at), 0.5);
  if (!arena->grid.laid || vec3_extent(half_way) + girth(&s->passage) > arena->grid.reach)
    return false;
  uint32_t cell = grid_cell(&arena->grid, vec3_add(s->passage.first.at, half_way));
  if (arena->cell_counts[cell] == CROWDED) return false;
  for (uint32_t i = 0; i < arena->cell_counts[cell]; i++)
    search_target(s, arena->cells[cell].targets[i]);
  return true;
}

// Returns the number of hits.
INLINE uint32_t search(Sweep *s, Goal goal) {
  s->goal = goal;
  s->passage.timed = goal != COUNT_ALL;
  s->hits = 0;
  if (s->locked != NONE)
    search_target(s, s->locked);
  else if (!search_grid(s))
    search_tree(s);
  return s->hits;
}

// False if there are none, or no room for them.
static bool list_agenda(Sweep *s, Trip *trip) {
  Arena *arena = s->arena;
  uint32_t count = search(s, LIST_ALL);
  if (count == 0 || count > arena->agenda_limit - arena->used[AGENDA]) return false;
  trip->agenda = arena->used[AGENDA];
  trip->agenda_end = arena->used[AGENDA] += count;
  Found *hits = &arena->agenda[trip->agenda];
  sort_found(hits, count);
  for (uint32_t begin = 0, end = 0; begin < count; begin = end) {
    while (end < count && hits[end].when <= hits[begin].when + tie_span(arena)) end++;
    for (uint32_t i = begin; i < end; i++) hits[i].when = hits[end - 1].when;
    sort_found(&hits[begin], end - begin);
  }
  return true;
}

static bool move_to(Trip *trip, Found hit) {
  trip->time = hit.when;
  trip->target = hit.target;
  trip->streak++;
  return true;
}

static bool follow_agenda(const Arena *arena, Trip *trip) {
  while (trip->agenda < trip->agenda_end) {
    Found hit = arena->agenda[trip->agenda++];
    if (find_target(arena, hit.target) != NONE) return move_to(trip, hit);
  }
  return false;
}

bool sweep(Arena *arena, Trip *trip) {
  Bullet bullet = bullet_at(arena, trip->bullet);
  bool silent = !has_handler(bullet, EVENT_HIT);
  if (silent && bullet.kind->pierce == UNLIMITED) return false;
  if (trip->agenda_end > 0) return follow_agenda(arena, trip);

  Sweep s;
  passage_begin(&s.passage, arena, bullet, trip);
  s.arena = arena;
  s.mask = bullet.kind->mask;
  s.locked = bullet.leg->flags & LOCKED ? find_target(arena, bullet.ledger->lock) : NONE;
  s.horizon = s.runner_up = INFINITY;
  s.first = (Found){INFINITY, 0};
  if (silent && !trip->target && bullet.kind->pierce > 0) {
    if (search(&s, COUNT_ALL) == 0) return false;
    if (s.hits <= bullet.ledger->pierce_left) {
      bullet.ledger->pierce_left -= s.hits;
      return false;
    }
  }
  if (trip->streak == LONG_STREAK && s.locked == NONE && list_agenda(&s, trip))
    return follow_agenda(arena, trip);
  if (search(&s, FIND_FIRST) == 0) return false;
  if (s.runner_up <= s.horizon) search(&s, BREAK_TIE);
  return move_to(trip, s.first);
}
