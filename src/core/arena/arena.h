// The arena, as its callers see it.
//
// It never allocates. A call that adds something needs room in certain stores, which arena_shortage
// tells and arena_adopt provides. No call fails otherwise: arguments must be within the limits.
#ifndef RICOCHET_ARENA_H
#define RICOCHET_ARENA_H

#include "stream.h"
#include "types.h"

typedef struct Arena Arena;

// Each is one block of the caller's memory.
typedef enum {
  STORE_BULLETS,
  STORE_CURVES,
  STORE_TIMERS,
  STORE_LOCKS,
  STORE_FORMERS,
  STORE_TARGETS,
  STORE_POSES,
  STORE_GLIDES,
  STORE_TARGET_IDS,
  STORE_OBSTACLE_IDS,
  STORE_KINDS,
  STORE_WALLS,
  // The rest are caches, and are never copied or saved.
  STORE_INDEX,
  STORE_PROXY_LIST,
  STORE_NODES,
  STORE_QUEUE,
  STORE_AGENDAS,
  STORE_AGENDA_POOL,
  STORE_RASTER,
  STORE_MARKS,
  STORE_DISCS,
  STORE_BULLET_GRID,
  STORE_FOUND,
  STORE_PACKED,
  STORE_FLOAT_LEGS,
  STORE_COUNT,
  FIRST_CACHE = STORE_INDEX
} Store;

// A bit for each Store.
typedef uint32_t Room;

enum {
  ROOM_TO_FIRE = 1 << STORE_BULLETS, // and arena_room_for_kind()
  ROOM_TO_STOP = 1 << STORE_CURVES,  // to set a bullet's velocity to zero
  ROOM_TO_TIME = 1 << STORE_TIMERS,
  ROOM_TO_LOCK = 1 << STORE_LOCKS | 1 << STORE_CURVES,
  ROOM_TO_JUMP_BULLET = 1 << STORE_FORMERS,
  ROOM_FOR_TARGET = 1 << STORE_TARGETS | 1 << STORE_TARGET_IDS,
  ROOM_FOR_OBSTACLE = 1 << STORE_TARGETS | 1 << STORE_OBSTACLE_IDS,
  ROOM_TO_JUMP_TARGET = 1 << STORE_POSES,
  ROOM_TO_GLIDE = 1 << STORE_POSES | 1 << STORE_GLIDES,
  ROOM_TO_DISTURB = 1 << STORE_BULLET_GRID, // only makes it quicker to remove a solid
  ROOM_FOR_KIND = 1 << STORE_KINDS,
  ROOM_FOR_WALL = 1 << STORE_WALLS,
  ROOM_TO_QUERY = 1 << STORE_INDEX | 1 << STORE_PROXY_LIST | 1 << STORE_NODES | 1 << STORE_FOUND |
                  1 << STORE_BULLET_GRID,
  ROOM_TO_STEP = 1 << STORE_INDEX | 1 << STORE_PROXY_LIST | 1 << STORE_NODES | 1 << STORE_QUEUE |
                 1 << STORE_AGENDAS | 1 << STORE_AGENDA_POOL | 1 << STORE_RASTER |
                 1 << STORE_MARKS | 1 << STORE_DISCS | 1 << STORE_BULLET_GRID,
  ROOM_TO_PACK = 1 << STORE_PACKED | 1 << STORE_FLOAT_LEGS,
};

typedef struct {
  Store store;
  size_t bytes; // of the block that it needs, or 0 if there is room
} Shortage;

// Is told of each Ref that the arena has finished with. It must not touch the arena.
typedef void Releaser(void *context, Ref ref);

// Memory: storage.c

INTERNAL size_t arena_size(void);
INTERNAL void arena_init(Arena *arena, Releaser *release, void *context);
INTERNAL Shortage arena_shortage(Arena *arena, Room room);

// Moves the store into the block. False, with nothing done, if the store is no smaller.
INTERNAL bool arena_adopt(Arena *arena, Store store, void *block, size_t bytes);

// The arena as a whole, and its walls: arena.c

typedef struct {
  uint32_t bullets, targets, obstacles, walls, kinds;
} Counts;

typedef struct {
  Id key;
  Ref name;
  bool is_obstacle;
  Vec3 point, normal; // of a wall
  Pose pose;          // of an obstacle
  Vec3 size;
} WallView;

INTERNAL Counts arena_counts(const Arena *arena);
INTERNAL double arena_time(const Arena *arena);
INTERNAL Id arena_next_id(const Arena *arena);
INTERNAL FlatAxes arena_flat_axes(const Arena *arena);

// For an empty arena. An axis on which the box has no size becomes flat.
INTERNAL void arena_set_bounds(Arena *arena, Box bounds);
INTERNAL void arena_hear_arrivals(Arena *arena, bool heard);
INTERNAL uint32_t arena_define(Arena *arena, const KindOptions *options);

// NULL if there is no such kind.
INTERNAL const void *arena_kind_token(const Arena *arena, uint32_t kind);

// Walls and obstacles take their keys from one count.
INTERNAL Id arena_next_wall_key(const Arena *arena);
INTERNAL void arena_add_wall(Arena *arena, Vec3 point, Vec3 normal, Ref name);
INTERNAL void arena_add_obstacle(Arena *arena, Pose pose, Vec3 size, Ref name);
INTERNAL void arena_remove_wall(Arena *arena, Id key);

// The first wall, or the first obstacle, whose key is at least `key`. False if there is none.
INTERNAL bool arena_view_wall(const Arena *arena, bool is_obstacle, Id key, WallView *view);

// Bullets: bullet_calls.c. Each gives false if there is no such bullet.

typedef struct {
  Id id;
  uint32_t kind;
  Ref data;
  double time;
  Vec3 position, velocity;
} BulletView;

// Where an iteration has got to. It begins as all zeros.
typedef struct {
  Id last;
  uint32_t index;
} BulletCursor;

INTERNAL Room arena_room_for_kind(const Arena *arena, uint32_t kind);
INTERNAL Room arena_room_to_set_kind(const Arena *arena, Id id, uint32_t kind);
INTERNAL Id arena_fire(Arena *arena, uint32_t kind, Vec3 position, Vec3 velocity, Ref data,
                       double time);
INTERNAL bool arena_view_bullet(const Arena *arena, Id id, BulletView *view);
INTERNAL bool arena_next_bullet(const Arena *arena, BulletCursor *cursor, BulletView *view);
INTERNAL bool arena_kind_hears(const Arena *arena, uint32_t kind, EventType type);
INTERNAL bool arena_set_bullet_position(Arena *arena, Id id, Vec3 position);
INTERNAL bool arena_set_bullet_velocity(Arena *arena, Id id, Vec3 velocity);
INTERNAL bool arena_set_kind(Arena *arena, Id id, uint32_t kind);
INTERNAL bool arena_set_timer(Arena *arena, Id id, double seconds); // INFINITY stops it
INTERNAL bool arena_remove_bullet(Arena *arena, Id id);
INTERNAL const Packed *arena_pack(Arena *arena);

// 0 unlocks. Also false if there is no such target. Needs ROOM_TO_QUERY too.
INTERNAL bool arena_lock(Arena *arena, Id id, Id target);

// Targets: target_calls.c. Each gives false if there is no such target.

typedef struct {
  Id id;
  Shape shape;
  Pose pose;
  Vec3 velocity;
  Itinerary own_motion; // its path, offset, velocity and loop, whatever its rate
  bool is_solid, has_size;
  uint32_t layers;
  Ref refs[TARGET_REFS];
} TargetView;

INTERNAL bool arena_has_target(const Arena *arena, Id id);
INTERNAL Id arena_add_target(Arena *arena, const TargetOptions *options);
INTERNAL bool arena_remove_target(Arena *arena, Id id);
INTERNAL bool arena_view_target(const Arena *arena, Id id, TargetView *view);

// The first whose id is at least `id`.
INTERNAL bool arena_next_target(const Arena *arena, Id id, TargetView *view);
INTERNAL bool arena_follow(Arena *arena, Id id, const Itinerary *itinerary, Ref path);
INTERNAL bool arena_move_target(Arena *arena, Id id, Vec3 position, const Quat *rotation);
INTERNAL bool arena_set_target_position(Arena *arena, Id id, Vec3 position);
INTERNAL bool arena_set_target_velocity(Arena *arena, Id id, Vec3 velocity);
INTERNAL bool arena_set_rate(Arena *arena, Id id, double rate);
INTERNAL bool arena_set_layers(Arena *arena, Id id, uint32_t layers);

// `time` is NAN for now.
INTERNAL bool arena_distance(const Arena *arena, Id id, Vec3 point, double time, double *distance);

// Queries: queries.c. Those that list ids give false if they need more ROOM_TO_QUERY.

typedef struct {
  Vec3 from, to;
  double radius;
  uint32_t mask;
} Ray;

typedef struct {
  Vec3 position; // the ball's centre
  double distance;
  Touched touched;
} RayHit;

INTERNAL bool arena_overlap_sphere(Arena *arena, Vec3 center, double radius, uint32_t mask,
                                   uint32_t *count);
INTERNAL bool arena_overlap_bullets(Arena *arena, Vec3 center, double radius, uint32_t *count);
INTERNAL bool arena_cast(Arena *arena, Ray ray, Vec3 *stop, uint32_t *count);
INTERNAL Id arena_found(const Arena *arena, uint32_t place);

// False if it meets nothing.
INTERNAL bool arena_raycast(Arena *arena, Ray ray, RayHit *hit);

// Lists points of a flight, up to `room` of them, and returns how many there are. Needs
// ROOM_TO_QUERY.
#define MAX_PREDICTED_POINTS 65536
INTERNAL uint32_t arena_predict(Arena *arena, uint32_t kind, Vec3 position, Vec3 velocity,
                                double seconds, Vec3 *points, uint32_t room);

// Time: step/step.c

typedef enum {
  STEP_FINISHED,
  STEP_NEEDS_ROOM, // ROOM_TO_STEP
  STEP_HAS_EVENT,  // it has not happened until arena_commit, which must be the next call
  STEP_IS_ENDLESS, // handlers keep making events that take no time
} Progress;

#define MAX_EVENTS_AT_ONCE 100000

// Where the clock will stand when the steps that have been asked for are over.
INTERNAL double arena_goal(const Arena *arena);
INTERNAL void arena_request_step(Arena *arena, double goal);

// Runs until the goal, or until a handler is to be called.
INTERNAL Progress arena_advance(Arena *arena, Event *event);
INTERNAL void arena_commit(Arena *arena);

// Says that the handler of the hit that was last committed has refused it.
INTERNAL void arena_refuse_hit(Arena *arena);

// Copies: copy.c and snapshot.c

// What a copy must have room for.
typedef struct {
  uint32_t rows[FIRST_CACHE];
} Census;

// A value of the caller's that the arena holds.
typedef struct {
  Ref *ref;
  const Path **path;         // if it is the owner of a path
  const Compound **compound; // if it is the owner of parts
  Id wall_key;               // if it is a name
} Holding;

typedef struct {
  uint32_t section, index, part;
} HoldingCursor;

typedef enum { LOAD_OK, LOAD_DAMAGED, LOAD_OTHER_KINDS } LoadResult;

INTERNAL Census arena_census(const Arena *arena);
INTERNAL Shortage arena_census_shortage(const Arena *arena, const Census *census);

// Into an empty arena. Every Ref is copied as it is.
INTERNAL void arena_copy(Arena *copy, const Arena *original);

// In an order that copying and loading keep. The cursor begins as all zeros.
INTERNAL bool arena_next_holding(Arena *arena, HoldingCursor *cursor, Holding *holding);

INTERNAL uint64_t arena_checksum(Arena *arena);

INTERNAL void arena_save(Arena *arena, Stream *stream);

// Loading has three parts: read what room is needed, load into an empty arena that has that room,
// and finish once every holding has been given its value. The kinds are those of `owner`.
INTERNAL LoadResult arena_read_census(Stream stream, Census *census);
INTERNAL LoadResult arena_load(Arena *arena, const Arena *owner, Stream *stream);
INTERNAL LoadResult arena_finish_loading(Arena *arena);

// How many of a save's kinds, from the first on, are the arena's.
INTERNAL uint32_t arena_matching_kinds(const Arena *arena, Stream stream);

// Exchanges everything but the releasers.
INTERNAL void arena_swap(Arena *a, Arena *b);

// What is wrong with the arena, or NULL: validate.c
INTERNAL const char *arena_state_fault(const Arena *arena);
#ifdef RICOCHET_ASSERTIONS
INTERNAL const char *arena_fault(const Arena *arena); // in its caches too
#endif

#endif
