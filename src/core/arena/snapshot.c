// The one description of an arena's state, which Checksum, Save and Load all follow.
// docs/saves.md gives the format that it makes. Any change here needs a new version of that.
#include "step/changes.h"
#include "stream.h"

// The fewest bytes that each can take, so that a false count is refused before it costs memory.
enum {
  LEAST_BULLET_BYTES = 18,
  LEAST_TARGET_BYTES = 20,
  LEAST_WALL_BYTES = 18,
  LEAST_KIND_BYTES = 8
};

#define LARGEST_ID (INT64_C(1) << 53)

static const Store OPTIONAL_STORES[] = {STORE_CURVES,  STORE_TIMERS, STORE_LOCKS,
                                        STORE_FORMERS, STORE_POSES,  STORE_GLIDES};

static void describe_census(Stream *s, Census *census) {
  uint32_t *rows = census->rows, optional = 0;
  rows[STORE_KINDS] = (uint32_t)stream_whole(s, rows[STORE_KINDS], MAX_KINDS);
  rows[STORE_WALLS] = (uint32_t)stream_whole(s, rows[STORE_WALLS], MAX_WALLS);
  rows[STORE_OBSTACLE_IDS] = (uint32_t)stream_whole(s, rows[STORE_OBSTACLE_IDS], MAX_OBSTACLES);
  rows[STORE_TARGET_IDS] = (uint32_t)stream_whole(s, rows[STORE_TARGET_IDS], MAX_TARGETS);
  rows[STORE_BULLETS] = (uint32_t)stream_whole(s, rows[STORE_BULLETS], MAX_BULLETS);
  rows[STORE_TARGETS] = rows[STORE_OBSTACLE_IDS] + rows[STORE_TARGET_IDS];
  for (size_t i = 0; i < COUNT_OF(OPTIONAL_STORES); i++)
    optional |= (uint32_t)(rows[OPTIONAL_STORES[i]] > 0) << i;
  optional = (uint32_t)stream_whole(s, optional, (1U << COUNT_OF(OPTIONAL_STORES)) - 1);
  for (size_t i = 0; i < COUNT_OF(OPTIONAL_STORES); i++)
    rows[OPTIONAL_STORES[i]] =
        optional >> i & 1 ? rows[OPTIONAL_STORES[i] < STORE_TARGETS ? STORE_BULLETS : STORE_TARGETS]
                          : 0;
}

// Whether a field that needs a store can be described. A save must have asked for it.
static bool has_store(Stream *s, const Arena *arena, Store store) {
  s->is_damaged |= arena->storage.capacity[store] == 0;
  return !s->is_damaged;
}

// Ids rise, so each is given as the step from the last.
static Id describe_id(Stream *s, Id id, Id *last) {
  *last += 1 + (Id)stream_whole(s, (uint64_t)(id - *last - 1), (uint64_t)LARGEST_ID);
  s->is_damaged |= *last >= LARGEST_ID;
  return *last = s->is_damaged ? 0 : *last;
}

// Only whether there is a value. Until the caller gives it one, a loaded Ref is 1.
static void describe_ref(Stream *s, Ref *ref) {
  if (s->mode == STREAM_HASH) return;
  bool present = stream_flag(s, *ref != 0);
  if (s->mode == STREAM_READ) *ref = present;
}

static void describe_pose(Stream *s, Pose *pose) {
  stream_vector(s, &pose->position);
  stream_rotation(s, &pose->rotation);
}

// Handlers are left out, since each arena has its own.
static uint64_t hash_kind(const KindOptions *k) {
  const double numbers[] = {k->gravity.x,
                            k->gravity.y,
                            k->gravity.z,
                            k->angular_velocity.x,
                            k->angular_velocity.y,
                            k->angular_velocity.z,
                            k->radius,
                            k->bounciness,
                            k->lifetime,
                            k->turn_rate,
                            k->acceleration,
                            k->min_speed,
                            k->max_speed,
                            k->drag,
                            k->friction,
                            k->timer,
                            (double)k->max_bounces,
                            (double)k->pierce,
                            (double)k->mask};
  return hash_numbers(HASH_SEED, numbers, COUNT_OF(numbers));
}

// How many of the kinds that are read, from the first on, are these.
static uint32_t describe_kinds(Stream *s, const Kinds *kinds) {
  for (uint32_t i = 0; i < kinds->count; i++) {
    uint64_t hash = hash_kind(&kinds->items[i].options), given = hash;
    stream_fixed(s, &given, 8);
    if (given != hash) return i;
  }
  return kinds->count;
}

static void describe_whole_arena(Stream *s, Arena *arena) {
  Clock *clock = &arena->clock;
  stream_real(s, &clock->time);
  if (s->mode != STREAM_HASH) { // these depend on the size of the steps
    double ends[] = {clock->step_end, clock->goal}, usual[] = {clock->time, clock->time};
    stream_reals(s, ends, usual, 2);
    clock->step_end = ends[0];
    clock->goal = ends[1];
    clock->in_step = stream_flag(s, clock->in_step);
    clock->step_requested = stream_flag(s, clock->step_requested);
  }
  arena->space.flat = (FlatAxes)stream_whole(s, arena->space.flat, 7);
  stream_vector(s, &arena->space.origin);
  arena->next_id = (Id)stream_whole(s, (uint64_t)arena->next_id, (uint64_t)LARGEST_ID);
  arena->next_wall_key = (Id)stream_whole(s, (uint64_t)arena->next_wall_key, (uint64_t)LARGEST_ID);
  arena->targets.serials = stream_word(s, arena->targets.serials);

  Verdict *verdict = &arena->verdict;
  verdict->bullet = (Id)stream_whole(s, (uint64_t)verdict->bullet, (uint64_t)LARGEST_ID);
  if (!verdict->bullet) return;
  verdict->target = (Id)stream_whole(s, (uint64_t)verdict->target, (uint64_t)LARGEST_ID);
  stream_vector(s, &verdict->normal);
  verdict->part = (uint32_t)stream_whole(s, verdict->part, MAX_PARTS);
  describe_ref(s, &verdict->kept_data);
}

static void describe_walls(Stream *s, Walls *walls, uint32_t count) {
  Id last = 0;
  for (uint32_t i = 0; i < count && !s->is_damaged; i++) {
    Wall *wall = &walls->items[i];
    if (s->mode == STREAM_READ) walls->items[walls->count++] = (Wall){{VEC3_ZERO, 0}, 0, 0, 1};
    wall->key = describe_id(s, wall->key, &last);
    stream_vector(s, &wall->plane.normal);
    stream_real(s, &wall->plane.offset);
    stream_real(s, &wall->added);
  }
}

// A path or a compound is hashed by its contents. In a save, the caller keeps it.
static void describe_shared(Stream *s, Ref *ref, const uint64_t *hash) {
  if (s->mode == STREAM_HASH) s->hash = hash_word(s->hash, hash ? *hash : 0);
  describe_ref(s, ref);
}

static void describe_motion(Stream *s, Motion *m, double since) {
  describe_pose(s, &m->pose);
  stream_vector(s, &m->velocity);
  stream_vector(s, &m->spin);
  double times[] = {m->start, m->phase, m->rate}, usual[] = {since, 0, 1};
  stream_reals(s, times, usual, 3);
  m->start = times[0];
  m->phase = times[1];
  m->rate = times[2];
  uint64_t ways = stream_whole(s, (uint64_t)(m->waits | m->loops << 1 | m->faces_forward << 2), 7);
  m->waits = ways & 1;
  m->loops = ways & 2;
  m->faces_forward = ways & 4;
}

// All but its id, and what lies beside it in other stores.
static void describe_target(Stream *s, Target *t) {
  t->flags = (uint16_t)stream_whole(s, t->flags, TARGET_FLAGS);
  t->serial = stream_word(s, t->serial);
  t->layers = stream_word(s, t->layers);
  t->layers_before = stream_word(s, t->layers_before);
  stream_real(s, &t->added);
  stream_reals(s, &t->since, &t->added, 1);
  stream_vector(s, &t->shape.half);
  static const double none = 0;
  stream_reals(s, &t->shape.radius, &none, 1);
  describe_motion(s, &t->motion, t->since);
  describe_ref(s, &t->refs[REF_DATA]);
  describe_shared(s, &t->refs[REF_PATH], t->motion.path ? &t->motion.path->hash : NULL);
  describe_shared(s, &t->refs[REF_PARTS], t->shape.compound ? &t->shape.compound->hash : NULL);
}

static void describe_target_extras(Stream *s, Arena *arena, uint32_t slot) {
  Targets *targets = &arena->targets;
  const Target *t = &targets->items[slot];
  if (target_has(t, TARGET_JUMPED | TARGET_MOVED) && has_store(s, arena, STORE_POSES) &&
      target_has(t, TARGET_JUMPED))
    describe_pose(s, &targets->poses_before[slot]);
  if (target_has(t, TARGET_GLIDING) && has_store(s, arena, STORE_GLIDES))
    describe_pose(s, &targets->glides[slot].end);
  if (target_has(t, TARGET_MOVED) && has_store(s, arena, STORE_GLIDES)) {
    Glide *glide = &targets->glides[slot];
    describe_pose(s, &glide->destination);
    glide->serial = stream_word(s, s->mode == STREAM_READ ? 0 : glide->serial);
  }
}

// `sign` is that of their ids.
static void describe_targets(Stream *s, Arena *arena, const Directory *directory, uint32_t count,
                             Id sign) {
  Id last = 0;
  for (uint32_t i = 0, place = 0; i < count && !s->is_damaged; i++) {
    Target read, *target = &read;
    uint32_t slot = NONE;
    if (s->mode == STREAM_READ) {
      memset(&read, 0, sizeof read);
      read.motion.flat = arena->space.flat;
    } else {
      while ((slot = directory->slots[place++]) == NONE) continue;
      target = &arena->targets.items[slot];
    }
    target->id = sign * describe_id(s, sign * target->id, &last);
    describe_target(s, target);
    s->is_damaged |= target_has(target, TARGET_GONE);
    if (s->is_damaged) return;
    if (s->mode == STREAM_READ) slot = targets_insert(&arena->targets, target);
    describe_target_extras(s, arena, slot);
  }
}

static void describe_bullet_extras(Stream *s, Arena *arena, uint32_t i) {
  Bullets *b = &arena->bullets;
  const Leg *leg = &b->legs[i];
  bool is_read = s->mode == STREAM_READ;
  if (leg_has(leg, BULLET_CURVED) && has_store(s, arena, STORE_CURVES)) {
    stream_vector(s, &b->curves[i].acceleration);
    for (int k = 0; k < 3; k++) stream_float(s, &b->curves[i].jerk[k]);
    stream_float(s, &b->curves[i].duration);
  }
  if (leg_has(leg, BULLET_STOPPED) && has_store(s, arena, STORE_CURVES)) {
    stream_float(s, &b->headings[i].x);
    stream_float(s, &b->headings[i].y);
    stream_float(s, &b->headings[i].z);
  }
  if (leg_has(leg, BULLET_TIMED) && has_store(s, arena, STORE_TIMERS)) {
    stream_real(s, &b->timers[i].expiry);
    stream_real(s, &b->timers[i].alarm);
  }
  if (leg_has(leg, BULLET_LOCKED) && has_store(s, arena, STORE_LOCKS))
    b->locks[i].target =
        (Id)stream_whole(s, is_read ? 0 : (uint64_t)b->locks[i].target, (uint64_t)LARGEST_ID);
  if (leg_has(leg, BULLET_JUMPED) && has_store(s, arena, STORE_FORMERS)) {
    stream_vector(s, &b->formers[i].position);
    uint64_t both =
        is_read ? 0 : (uint64_t)b->formers[i].hit_serial * MAX_KINDS + b->formers[i].kind;
    both = stream_whole(s, both, (uint64_t)UINT32_MAX * MAX_KINDS + (MAX_KINDS - 1));
    s->is_damaged |= both % MAX_KINDS >= arena->kinds.count;
    b->formers[i].kind = (uint32_t)(both % MAX_KINDS);
    b->formers[i].hit_serial = (uint32_t)(both / MAX_KINDS);
  }
}

static void describe_bullet(Stream *s, Arena *arena, uint32_t i, Id *last) {
  Bullets *b = &arena->bullets;
  Leg *leg = &b->legs[i];
  Tally *tally = &b->tallies[i];
  b->ids[i] = describe_id(s, b->ids[i], last);
  leg->kind = (uint16_t)stream_whole(s, leg->kind, arena->kinds.count - 1);
  leg->flags = (uint16_t)stream_whole(s, leg->flags, BULLET_FLAGS);
  leg->events = stream_whole(s, leg->events, MAX_EVENTS + 1) & 0x1FFFF;
  leg->stalls = stream_whole(s, leg->stalls, MAX_STALLS) & 0x1FF;
  leg->grace = stream_whole(s, leg->grace, 63) & 0x3F;
  stream_real(s, &b->born[i]);
  double times[] = {leg->start, tally->event_time}, usual[] = {b->born[i], b->born[i]};
  stream_reals(s, times, usual, 2);
  leg->start = times[0];
  tally->event_time = times[1];
  stream_vector(s, &leg->origin);
  stream_vector(s, &leg->velocity);
  tally->hit_serial = stream_word(s, tally->hit_serial);
  tally->bounces_left =
      stream_word(s, tally->bounces_left + 1) - 1; // so that UNLIMITED takes one byte
  tally->pierce_left = stream_word(s, tally->pierce_left + 1) - 1;
  describe_ref(s, &tally->data);
  s->is_damaged |= leg_has(leg, BULLET_GONE);
  describe_bullet_extras(s, arena, i);
}

static void describe_bullets(Stream *s, Arena *arena, uint32_t count) {
  Bullets *b = &arena->bullets;
  Id last = 0;
  s->is_damaged |= count > 0 && arena->kinds.count == 0;
  if (s->mode == STREAM_READ && count > 0) {
    b->used = b->live = count;
    memset(b->legs, 0, count * sizeof *b->legs);
    memset(b->tallies, 0, count * sizeof *b->tallies);
    memset(b->ids, 0, count * sizeof *b->ids);
  }
  for (uint32_t i = 0; i < b->used && !s->is_damaged; i++)
    if (!leg_has(&b->legs[i], BULLET_GONE)) describe_bullet(s, arena, i, &last);
}

// `kinds` are the arena's own, or in loading those that it is to have. False if it should have
// others.
static bool describe_arena(Stream *s, Arena *arena, const Kinds *kinds) {
  Census census = arena_census(arena);
  describe_census(s, &census);
  if (census.rows[STORE_KINDS] != kinds->count || describe_kinds(s, kinds) < kinds->count)
    return false;
  describe_whole_arena(s, arena);
  for (uint32_t i = arena->kinds.count; i < kinds->count; i++)
    arena_define(arena, &kinds->items[i].options);
  describe_walls(s, &arena->walls, census.rows[STORE_WALLS]);
  describe_targets(s, arena, &arena->targets.obstacles, census.rows[STORE_OBSTACLE_IDS], -1);
  describe_targets(s, arena, &arena->targets.targets, census.rows[STORE_TARGET_IDS], 1);
  describe_bullets(s, arena, census.rows[STORE_BULLETS]);
  return true;
}

uint64_t arena_checksum(Arena *arena) {
  Stream s = stream_to_hash();
  describe_arena(&s, arena, &arena->kinds);
  return s.hash;
}

void arena_save(Arena *arena, Stream *stream) { describe_arena(stream, arena, &arena->kinds); }

LoadResult arena_read_census(Stream stream, Census *census) {
  memset(census, 0, sizeof *census);
  describe_census(&stream, census);
  const uint32_t *rows = census->rows;
  uint64_t least = (uint64_t)rows[STORE_BULLETS] * LEAST_BULLET_BYTES +
                   (uint64_t)rows[STORE_TARGETS] * LEAST_TARGET_BYTES +
                   (uint64_t)rows[STORE_WALLS] * LEAST_WALL_BYTES +
                   (uint64_t)rows[STORE_KINDS] * LEAST_KIND_BYTES;
  return stream.is_damaged || least > stream_left(&stream) ? LOAD_DAMAGED : LOAD_OK;
}

uint32_t arena_matching_kinds(const Arena *arena, Stream stream) {
  Census census = arena_census(arena);
  describe_census(&stream, &census);
  return describe_kinds(&stream, &arena->kinds);
}

LoadResult arena_load(Arena *arena, const Arena *owner, Stream *stream) {
  arena->hears_arrivals = owner->hears_arrivals;
  bool has_kinds = describe_arena(stream, arena, &owner->kinds);
  return stream->is_damaged ? LOAD_DAMAGED : has_kinds ? LOAD_OK : LOAD_OTHER_KINDS;
}
