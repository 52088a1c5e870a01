// Moves the clock, and takes the events as it comes to them.
#include "changes.h"
#include "events.h"
#include "glide.h"
#include "nearby.h"
#include "plans.h"
#include "screen.h"
#include "shortcuts.h"

// In the queue, an item is a bullet's index, or this and a target's id.
#define ARRIVAL_BIT (UINT64_C(1) << 62)

// Events that handlers make within this many seconds of each other are all but simultaneous.
#define CHAIN_SECONDS 1e-3

enum { SCAN_BATCH = 256 };

// How many events ahead a bullet's memory is asked for.
enum { EVENTS_AHEAD = 8 };

double arena_goal(const Arena *arena) { return arena->clock.goal; }

void arena_request_step(Arena *arena, double goal) {
  arena->clock.goal = greater(goal, arena->clock.goal);
  arena->clock.step_requested = true;
}

static void enqueue_arrival(Arena *arena, uint32_t slot) {
  Stepper *stepper = &arena->stepper;
  Ranked entry = {arena->targets.arrivals[slot],
                  ARRIVAL_BIT | (uint64_t)arena->targets.items[slot].id};
  if (entry.key <= stepper->segment_end)
    queue_push(&stepper->queue, arena->storage.capacity[STORE_QUEUE], entry);
}

static void mark_arrived(Arena *arena, uint32_t slot) {
  target_set(&arena->targets.items[slot], TARGET_ARRIVED);
  arena->targets.arrivals[slot] = INFINITY;
}

static void clear_changes(Arena *arena) {
  Targets *targets = &arena->targets;
  for (uint32_t i = 0; i < targets->list_counts[LIST_CHANGED]; i++) {
    uint32_t slot = targets->lists[LIST_CHANGED][i];
    target_clear(targets_delist(targets, LIST_CHANGED, slot), TARGET_UNSEEN);
    enqueue_arrival(arena, slot);
  }
  targets->list_counts[LIST_CHANGED] = 0;
}

static void unplan_all(Arena *arena) {
  Bullets *bullets = &arena->bullets;
  for (uint32_t i = 0; i < bullets->used; i++)
    if (!leg_has(&bullets->legs[i], BULLET_GONE)) bullets->due[i] = UNPLANNED;
  arena->stepper.must_replan = arena->stepper.queue.is_complete = false;
  agendas_forget(&arena->stepper.agendas);
}

// Brings the index and the plans up to date with all that has changed.
static void prepare_segment(Arena *arena) {
  Stepper *stepper = &arena->stepper;
  bool searches = arena->bullets.live > 0 && targets_live(&arena->targets) > 0;
  if (UNLIKELY(stepper->must_replan)) unplan_all(arena);
  if (searches) refresh_index(arena);
  double end =
      searches ? lesser(arena->clock.step_end, arena->index.horizon) : arena->clock.step_end;
  bool is_new = end != stepper->segment_end;
  if (is_new) {
    stepper->segment_end = end;
    stepper->has_had_change = false;
    stepper->queue.is_complete = false;
    agendas_forget(&stepper->agendas);
    nearby_forget(arena);
  }
  if (searches) {
    if (UNLIKELY(arena->index.horizon > stepper->planned_until)) screen_to_horizon(arena);
    if (UNLIKELY(arena->targets.list_counts[LIST_CHANGED] > 0)) screen_changes(arena, is_new);
    stepper->planned_until = arena->index.horizon;
    if (is_new) screen_watched(arena);
  }
  clear_changes(arena);
}

// Lists the next bullets that are due in this segment, from `*first` on.
INLINE uint32_t scan_due(const Arena *arena, uint32_t *first,
                         uint32_t due[SCAN_BATCH + LIST_SLACK]) {
  return list_at_most(arena->bullets.due, first, arena->bullets.used, arena->stepper.segment_end,
                      due, SCAN_BATCH);
}

// Visits the targets that arrive in this segment.
INLINE void scan_arrivals(Arena *arena, void (*visit)(Arena *arena, uint32_t slot)) {
  Targets *targets = &arena->targets;
  double end = arena->stepper.segment_end;
  if (LIKELY(targets->first_arrival > end)) return;
  const double *arrivals = targets->arrivals;
  Double2 firsts = double2_all(INFINITY);
  uint32_t slot = 0;
  for (; slot + 8 <= targets->used; slot += 8) {
    const double *eight = arrivals + slot;
    Double2 least = double2_all(INFINITY);
    UNROLLED for (size_t i = 0; i < 8; i += 2) least =
        double2_min(least, double2_of(eight[i], eight[i + 1]));
    firsts = double2_min(firsts, least);
    for (uint32_t i = 0; UNLIKELY(double2_least(least) <= end) && i < 8; i++)
      if (arrivals[slot + i] <= end) visit(arena, slot + i);
  }
  targets->first_arrival = double2_least(firsts);
  for (; slot < targets->used; slot++) {
    targets->first_arrival = lesser(targets->first_arrival, arrivals[slot]);
    if (arrivals[slot] <= end) visit(arena, slot);
  }
}

static void take_silently(Arena *arena, uint32_t index, const Outcome *outcome) {
  apply_outcome(arena, index, outcome);
  if (outcome->action == ACT_END) return;
  lookout_forget(arena, index);
  plan_bullet(arena, index, outcome->time);
}

// No script can see the arena until the segment is over, so the bullets can go one at a time.
static void run_unheard(Arena *arena) {
  Bullets *bullets = &arena->bullets;
  Stepper *stepper = &arena->stepper;
  stepper->queue.is_complete = false;
  uint32_t due[SCAN_BATCH + LIST_SLACK];
  for (uint32_t first = bullets->first_live / 8 * 8; first < bullets->used;) {
    uint32_t count = scan_due(arena, &first, due);
    for (uint32_t i = 0; i < count && i < EVENTS_AHEAD; i++)
      bullets_prefetch(bullets, &arena->kinds, due[i]);
    for (uint32_t i = 0; i < count; i++) {
      if (i + EVENTS_AHEAD < count) bullets_prefetch(bullets, &arena->kinds, due[i + EVENTS_AHEAD]);
      uint32_t index = due[i];
      if (bullets->due[index] == UNPLANNED)
        plan_bullet(arena, index, arena_bullet_time(arena, index));
      while (bullets->due[index] <= stepper->segment_end) {
        if (take_shortcut(arena, index)) continue;
        Outcome outcome;
        resolve_event(arena, index, &outcome);
        take_silently(arena, index, &outcome);
      }
    }
  }
  scan_arrivals(arena, mark_arrived);
}

INLINE void prefetch_event(const Arena *arena, uint32_t index) {
  bullets_prefetch(&arena->bullets, &arena->kinds, index);
  Plan plan = arena->bullets.plans[index];
  if (plan.cause == CAUSE_HIT) target_prefetch(&arena->targets.items[plan.item]);
}

// False if the queue has too little room.
static bool fill_queue(Arena *arena) {
  Bullets *bullets = &arena->bullets;
  Queue *queue = &arena->stepper.queue;
  uint32_t capacity = arena->storage.capacity[STORE_QUEUE], count = 0, due[SCAN_BATCH + LIST_SLACK];
  for (uint32_t first = bullets->first_live / 8 * 8; first < bullets->used;)
    for (uint32_t i = 0, found = scan_due(arena, &first, due); i < found; i++) {
      uint32_t index = due[i];
      if (bullets->due[index] == UNPLANNED)
        plan_bullet(arena, index, arena_bullet_time(arena, index));
      if (bullets->due[index] > arena->stepper.segment_end) continue;
      if (count < EVENTS_AHEAD) prefetch_event(arena, index);
      if (count < capacity) queue->entries[count] = (Ranked){bullets->due[index], index};
      count++;
    }
  if (!arena_want(arena, STORE_QUEUE, count + 1)) return false;
  queue_clear(queue);
  queue->listed = count;
  if (count > 1) queue_sort(queue);
  scan_arrivals(arena, enqueue_arrival);
  return queue->is_complete || arena_want(arena, STORE_QUEUE, 2 * capacity);
}

// Counts an event of something that a handler has only just made. False if there have been too
// many.
static bool extend_chain(Arena *arena, bool is_of_newcomer) {
  Chain *chain = &arena->stepper.chain;
  if (arena->clock.time > chain->since + CHAIN_SECONDS)
    *chain = (Chain){arena->clock.time, arena->next_id, 0};
  chain->events += is_of_newcomer;
  if (chain->events <= MAX_EVENTS_AT_ONCE) return true;
  chain->since = -INFINITY;
  return false;
}

// STEP_FINISHED if no handler is to be called.
static Progress take_arrival(Arena *arena, Ranked entry, Event *event) {
  uint32_t slot = targets_find(&arena->targets, (Id)(entry.item & ~ARRIVAL_BIT));
  if (slot == NONE || arena->targets.arrivals[slot] != entry.key) return STEP_FINISHED;
  if (!arena->hears_arrivals) {
    mark_arrived(arena, slot);
    return STEP_FINISHED;
  }
  const Target *target = &arena->targets.items[slot];
  arena->clock.time = greater(arena->clock.time, entry.key);
  Vec3 position = motion_position(&target->motion, greater(entry.key, target->since));
  *event = (Event){EVENT_ARRIVE,
                   END_HIT,
                   0,
                   0,
                   0,
                   entry.key,
                   position,
                   VEC3_ZERO,
                   {VEC3_ZERO, target->id, target->refs[REF_DATA], 0}};
  arena->stepper.pending_bullet = NONE;
  arena->stepper.pending.slot = slot;
  return extend_chain(arena, entry.key - target->since < CHAIN_SECONDS &&
                                 target->since >= arena->stepper.chain.since)
             ? STEP_HAS_EVENT
             : STEP_IS_ENDLESS;
}

static Progress take_bullet(Arena *arena, Ranked entry, Event *event) {
  Stepper *stepper = &arena->stepper;
  uint32_t index = (uint32_t)entry.item;
  if (entry.key == UNPLANNED) {
    plan_bullet(arena, index, arena_bullet_time(arena, index));
    return STEP_FINISHED;
  }
  arena->clock.time = greater(arena->clock.time, entry.key);
  if (take_shortcut(arena, index)) return STEP_FINISHED;
  resolve_event(arena, index, &stepper->pending);
  if (!describe_event(arena, index, &stepper->pending, event)) {
    take_silently(arena, index, &stepper->pending);
    return STEP_FINISHED;
  }
  stepper->pending_bullet = index;
  stepper->pending.normal = event->touched.normal;
  stepper->pending.part = event->touched.part;
  bool is_newcomer =
      event->bullet >= stepper->chain.first_id && arena->bullets.legs[index].events == 0;
  return extend_chain(arena, is_newcomer) ? STEP_HAS_EVENT : STEP_IS_ENDLESS;
}

// An event that a handler is to hear stays in the queue, and is out of date once it has been
// committed.
static Progress run_queue(Arena *arena, Event *event) {
  Queue *queue = &arena->stepper.queue;
  while (queue->is_complete && !queue_is_empty(queue)) {
    bool is_heaped = queue_heap_is_first(queue);
    Ranked entry = queue_pop(queue, is_heaped);
    if (queue->taken + EVENTS_AHEAD < queue->listed)
      bullets_prefetch(&arena->bullets, &arena->kinds,
                       (uint32_t)queue->entries[queue->taken + EVENTS_AHEAD].item);
    bool is_arrival = entry.item & ARRIVAL_BIT;
    if (!is_arrival && arena->bullets.due[entry.item] != entry.key) continue;
    Progress progress =
        is_arrival ? take_arrival(arena, entry, event) : take_bullet(arena, entry, event);
    if (progress != STEP_FINISHED) {
      queue_put_back(queue, entry, is_heaped);
      return progress;
    }
    if (!is_arrival) enqueue_bullet(arena, (uint32_t)entry.item);
  }
  return STEP_FINISHED;
}

static void close_verdict(Arena *arena) {
  arena_release(arena, &arena->verdict.kept_data);
  arena->verdict.bullet = 0;
}

// The hit that was last committed stands. True if that ends the bullet and onEnd is to be called.
static bool accept_hit(Arena *arena, Event *event) {
  const Verdict *verdict = &arena->verdict;
  uint32_t index =
      bullets_find_from(&arena->bullets, verdict->bullet, arena->stepper.pending_bullet);
  uint32_t *pierce = index == NONE ? NULL : &arena->bullets.tallies[index].pierce_left;
  if (pierce && *pierce == 0 && kind_hears(arena_bullet(arena, index).kind, EVENT_END)) {
    Bullet bullet = arena_bullet(arena, index);
    double time = arena_bullet_time(arena, index);
    outcome_begin(&arena->stepper.pending, ACT_END, time,
                  flight_read(&bullet, time - bullet.leg->start));
    describe_event(arena, index, &arena->stepper.pending, event);
    uint32_t slot = targets_find(&arena->targets, verdict->target);
    event->reason = END_HIT;
    event->touched =
        (Touched){verdict->normal, verdict->target,
                  slot == NONE ? verdict->kept_data : arena->targets.items[slot].refs[REF_DATA],
                  verdict->part};
    arena->stepper.pending_bullet = index;
    return true;
  }
  if (pierce && *pierce == 0)
    remove_bullet(arena, index);
  else if (pierce && *pierce != UNLIMITED)
    --*pierce;
  close_verdict(arena);
  return false;
}

void arena_refuse_hit(Arena *arena) { close_verdict(arena); }

void arena_commit(Arena *arena) {
  const Outcome *outcome = &arena->stepper.pending;
  uint32_t index = arena->stepper.pending_bullet;
  if (index == NONE) {
    mark_arrived(arena, outcome->slot);
    return;
  }
  close_verdict(arena);
  if (outcome->action == ACT_HIT)
    arena->verdict = (Verdict){arena->bullets.ids[index], arena->targets.items[outcome->slot].id,
                               outcome->normal, outcome->part, 0};
  apply_outcome(arena, index, outcome);
  if (outcome->action != ACT_END) forget_plan(arena, index);
}

// Most bullets end with their hit, so one is queued again only once its handler has returned. If
// the handler has compacted them, the index means nothing, but the queue is filled again anyway.
static void enqueue_committed(Arena *arena) {
  uint32_t index = arena->stepper.pending_bullet;
  if (index < arena->bullets.used && arena->bullets.due[index] == UNPLANNED)
    enqueue_bullet(arena, index);
}

// False if none has been asked for.
static bool begin_step(Arena *arena) {
  Clock *clock = &arena->clock;
  if (!clock->step_requested) return false;
  clock->step_end = clock->goal;
  clock->in_step = true;
  clock->step_requested = false;
  arena->stepper.chain.since = -INFINITY;
  arena->stepper.chain.first_id = arena->next_id;
  tidy_bullets(arena, 2);
  begin_glides(arena);
  return true;
}

// False if it must be prepared again before it can finish.
static bool finish_segment(Arena *arena, Event *event, Progress *progress) {
  if (!is_heard(arena)) {
    run_unheard(arena);
    return true;
  }
  if (!arena->stepper.queue.is_complete && !fill_queue(arena)) return false;
  *progress = run_queue(arena, event);
  return *progress == STEP_FINISHED && arena->stepper.queue.is_complete;
}

// Only a cache's request, or a change among the targets, can leave a step short of room.
static bool lacks_room(Arena *arena) {
  if (UNLIKELY(arena->storage.has_wants || arena->targets.list_counts[LIST_CHANGED] > 0))
    arena->storage.has_wants = arena_shortage(arena, ROOM_TO_STEP).bytes > 0;
  return arena->storage.has_wants;
}

Progress arena_advance(Arena *arena, Event *event) {
  Clock *clock = &arena->clock;
  if (arena->verdict.bullet && accept_hit(arena, event)) return STEP_HAS_EVENT;
  if (clock->in_step) enqueue_committed(arena);
  while (clock->in_step || begin_step(arena)) {
    if (lacks_room(arena)) return STEP_NEEDS_ROOM;
    prepare_segment(arena);
    Progress progress = STEP_FINISHED;
    if (!finish_segment(arena, event, &progress)) {
      if (progress != STEP_FINISHED) return progress;
      continue;
    }
    clock->time = arena->stepper.segment_end;
    arena->stepper.late_from = INFINITY;
    if (clock->time < clock->step_end) continue;
    clock->in_step = false;
    end_glides(arena);
  }
  return STEP_FINISHED;
}
