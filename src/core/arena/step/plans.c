#include "plans.h"

#include "nearby.h"
#include "raster.h"
#include "rim.h"

// How long an agenda is at first. Each time that one runs out, the next is twice as long.
enum { FIRST_AGENDA = 16 };

// The most entries that all agendas together may grow to, beyond one for each target.
enum { LARGEST_POOL = 1 << 23 };

// The time until which the index, and so the plans, know of a target.
INLINE double covered_until(const Arena *arena, const Target *target) {
  return target_is_in(target, GLIDING_GROUPS) ? arena->clock.step_end : arena->index.horizon;
}

INLINE void search_groups(Planner *p, Groups groups, double until) {
  const Arena *arena = p->arena;
  Groups lasting = groups & ~(Groups)GLIDING_GROUPS;
  if (index_has(&arena->index, lasting))
    planner_search(p, lasting, lesser(until, arena->index.horizon));
  if (index_has(&arena->index, groups & GLIDING_GROUPS) &&
      !raster_search(p, groups & GLIDING_GROUPS))
    planner_search(p, groups & GLIDING_GROUPS, lesser(until, arena->clock.step_end));
}

static void search_lock(Planner *p, double until) {
  uint32_t slot = targets_find(&p->arena->targets, p->lock);
  const Target *target = &p->arena->targets.items[slot];
  if (!target_has(target, TARGET_SOLID))
    planner_search_target(p, slot, lesser(until, covered_until(p->arena, target)));
}

// False if the agenda does not reach far enough to be sure.
static bool follow_agenda(Planner *p, const Agendas *agendas, Agenda *agenda) {
  bool ties_are_listed = agenda_gather_ties(agendas, agenda, p->event_time);
  for (uint32_t i = agenda->next; i < agenda->end; i++) {
    Ranked entry = agendas->pool[i];
    if (entry.key > p->due + tie_span(p->due)) break;
    uint32_t slot = agenda_slot(&p->arena->targets, entry);
    const Target *target = &p->arena->targets.items[(uint32_t)entry.item];
    double until = lesser(greater(agenda->until, entry.key), covered_until(p->arena, target));
    double time = slot != NONE ? planner_hit_time(p, slot, until + 2 * tie_span(until)) : INFINITY;
    if (time >
        entry.key + tie_span(entry.key)) { // it has been hit. It may be again, which is not listed
      agenda->until = lesser(agenda->until, time);
      agenda->next += i == agenda->next;
      continue;
    }
    planner_offer_target(p, time, CAUSE_HIT, slot);
    if (time == p->event_time && ties_are_listed) return true;
  }
  return p->due + tie_span(p->due) < agenda->until;
}

// Every other agenda is lost, so the pool is asked to grow.
static void empty_pool(Arena *arena, Agenda *kept) {
  uint32_t capacity = arena->storage.capacity[STORE_AGENDA_POOL];
  if (is_heard(arena) && capacity < LARGEST_POOL)
    arena_want(arena, STORE_AGENDA_POOL, 2 * capacity);
  agendas_forget(&arena->stepper.agendas);
  kept->epoch = arena->stepper.agendas.epoch;
  kept->next = kept->end = 0;
}

static void make_agenda(Arena *arena, const Planner *planner, Agenda *agenda) {
  Agendas *agendas = &arena->stepper.agendas;
  uint32_t capacity = arena->storage.capacity[STORE_AGENDA_POOL], wanted = agenda->wanted;
  if (wanted > capacity / 2) wanted = capacity / 2;
  if (2 * wanted > capacity - agendas->pool_used) empty_pool(arena, agenda);
  HitList list = {agendas->pool + agendas->pool_used, 0, wanted};
  Planner p = *planner;
  double limit = p.due += 2 * tie_span(p.due);
  p.list = &list;
  search_groups(&p, SOFT_GROUPS, INFINITY);
  rank_all(list.entries, list.count);
  if (p.due < limit) list.count = wanted; // the rest is not all that there is of its time
  agenda->next = agendas->pool_used;
  agenda->end = agendas->pool_used += list.count;
  agenda->until = p.due < limit ? list.entries[list.count - 1].key : limit;
  agenda->ties_at = p.event_time;
  agenda->wanted = 2 * wanted;
}

// False if it is not sure of the next hit.
static NOINLINE bool plan_by_rim(Arena *arena, Planner *p, Agenda *agenda) {
  Agendas *agendas = &arena->stepper.agendas;
  p->pairs = 0;
  bool is_sure = rim_follow(p, agendas, agenda);
  if (!is_sure && rim_list(p, agendas, agenda))
    is_sure = rim_follow(p, agendas, agenda);
  else if (!is_sure)
    empty_pool(arena, agenda);
  // Only a list of hits can take a large tie in order.
  if (p->pairs > CROWD && p->due == p->event_time) *agenda = agenda_empty(agendas, FIRST_AGENDA);
  return is_sure;
}

void plan_hits(Arena *arena, uint32_t index, Planner *p) {
  if (UNLIKELY(p->lock)) {
    search_lock(p, INFINITY);
    return;
  }
  Agendas *agendas = &arena->stepper.agendas;
  Agenda *agenda = agendas_find(agendas, index);
  if (UNLIKELY(agenda) && agenda_lists_rim(agenda)) {
    if (plan_by_rim(arena, p, agenda)) return;
  } else if (UNLIKELY(agenda)) {
    if (follow_agenda(p, agendas, agenda)) return;
    make_agenda(arena, p, agenda);
    if (follow_agenda(p, agendas, agenda)) return;
  }
  p->pairs = 0;
  search_groups(p, SOFT_GROUPS, INFINITY);
  // A curve can meet one target in several chords, so a few targets can make many pairs.
  if (agenda || p->pairs <= CROWD || arena->targets.used <= CROWD ||
      p->due > arena->stepper.segment_end)
    return;
  // Without handlers the bullets go one at a time, and can share one agenda.
  bool has_own = is_heard(arena) && arena_want(arena, STORE_AGENDAS, arena->bullets.used);
  agendas_open(agendas, index, has_own ? arena->storage.capacity[STORE_AGENDAS] : 0, FIRST_AGENDA);
}

void plan_for_targets(Arena *arena, uint32_t index, double from) {
  Planner p;
  planner_resume(&p, arena, index, from);
  search_groups(&p, SOLID_GROUPS, INFINITY);
  plan_hits(arena, index, &p);
  keep_plan(arena, index, &p);
}

void plan_bullet(Arena *arena, uint32_t index, double from) {
  leg_clear(&arena->bullets.legs[index], BULLET_UNSEEN);
  plan_afresh(arena, index, from);
}

INLINE void bring_forward(Arena *arena, uint32_t index, const Planner *p) {
  bool is_sooner = p->due < arena->bullets.due[index];
  keep_plan(arena, index, p);
  if (is_sooner) enqueue_bullet(arena, index);
}

void plan_for_target(Arena *arena, uint32_t index, uint32_t slot, double until) {
  Planner p;
  planner_resume(&p, arena, index, arena_bullet_time(arena, index));
  planner_search_target(&p, slot, until);
  bring_forward(arena, index, &p);
}

void plan_for_groups(Arena *arena, uint32_t index, Groups groups, double until) {
  Planner p;
  planner_resume(&p, arena, index, arena_bullet_time(arena, index));
  search_groups(&p, groups & SOLID_GROUPS, until);
  if (p.lock)
    search_lock(&p, until);
  else
    search_groups(&p, groups & SOFT_GROUPS, until);
  bring_forward(arena, index, &p);
}

void plan_note_turn(Arena *arena, uint32_t index, double last_start) {
  Agendas *agendas = &arena->stepper.agendas;
  Agenda *agenda = agendas_find(agendas, index);
  if (!agenda) return;
  Bullet bullet = arena_bullet(arena, index);
  Ball ball = bullet_ball(&bullet);
  double speed = vec3_length(ball.trajectory.velocity);
  if (agenda_lists_rim(agenda)) {
    rim_note_turn(agenda, &ball);
  } else if (ball.start > last_start && speed > 0 && ball.radius > 0) {
    *agenda = agenda_empty(agendas, FIRST_AGENDA);
    agenda->top_speed = speed;
    agenda->seconds = FIRST_AGENDA * (ball.start - last_start);
  } else {
    agenda_turn(agendas, agenda, ball.start, last_start);
  }
}

void plan_later(Arena *arena, uint32_t index) {
  bool was_planned = arena->bullets.due[index] != UNPLANNED;
  forget_plan(arena, index);
  if (!arena->clock.in_step) arena->stepper.queue.is_complete = false;
  if (was_planned) enqueue_bullet(arena, index);
}
