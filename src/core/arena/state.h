// Everything that an arena holds. Times are seconds on the arena's clock.
#ifndef RICOCHET_STATE_H
#define RICOCHET_STATE_H

#include "found.h"
#include "shape.h"
#include "tree.h"

#define MAX_BULLETS 16777216
#define MAX_TARGETS 1048576
#define MAX_KINDS 65536
#define MAX_WALLS 4096

// Ids count up from 1, so that they stay exact as doubles. 0 is nobody.
typedef int64_t Id;

// Where the binding keeps the data of a bullet or a target. 0 is none.
typedef uint32_t DataSlot;

typedef enum { EVENT_BOUNCE, EVENT_HIT, EVENT_REST, EVENT_END, EVENT_TYPES } EventType;
typedef enum { END_HIT, END_BOUNCES, END_LIFETIME, END_REMOVED } EndReason;

// A count of bounces or hits that never runs out.
#define UNLIMITED UINT32_MAX

typedef struct {
  Vec3 gravity;
  double radius, bounciness, lifetime, turn_rate;
  uint32_t max_bounces, pierce, mask;
  uint32_t handlers; // a bit for each EventType
} Kind;

// The points p with dot(normal, p) = offset. The unit normal faces the bullets.
typedef struct {
  Vec3 normal;
  double offset;
} Plane;

enum { FACE_COUNT = 6 };

typedef struct {
  Plane faces[FACE_COUNT]; // opposite faces are neighbours
  Pose pose;
  Vec3 size;
  double scale; // of its coordinates, to size rounding errors
} Obstacle;

// Eight times an index, plus an obstacle's face or one of these.
typedef uint16_t Surface;
enum { SIDE_PLANE = FACE_COUNT, NO_SURFACE, SURFACE_STRIDE };

enum {
  FALLING = 1 << 0,  // gravity acts on it
  RESTING = 1 << 1,  // on `surface`, if that is one
  EXPIRES = 1 << 2,  // the leg ends with the bullet's lifetime
  SETTLES = 1 << 3,  // the leg ends at once, in rest
  NEWCOMER = 1 << 4, // it hits a target that it starts the next step inside
  JUMPED = 1 << 5,   // its trip remembers where the last step left it
  WAITING = 1 << 6,  // its trip says where in this step it is
  LOCKED = 1 << 7,
  GONE = 1 << 8,
};

// A stretch of flight between two contacts. It fills one cache line, and is all a bounce needs.
typedef struct {
  Vec3 origin, velocity;
  double start;
  uint16_t kind, flags;
  uint16_t stalls; // bounces in a row in which no time passed
  Surface surface; // where the leg ends
} Leg;

// The due time of a leg whose end has yet to be worked out. Every step therefore visits it.
#define UNPLANNED (-INFINITY)

// The parts of a bullet that few steps look at.
typedef struct {
  Id lock;
  uint32_t bounces_left, pierce_left;
  uint32_t trip; // or, once it is gone, the next in the list of departed bullets
  DataSlot data;
} Ledger;

// What to compare with when a bullet begins a leg inside a target: it hits unless it was inside.
typedef enum { WAS_NOWHERE, WAS_LAST_STEP, WAS_THIS_STEP, WAS_HERE } Past;

typedef enum { SWEEPING, AT_TARGET, AT_LEG_END, SPENT } Stage;

// A bullet's progress through one step. It is stored only while the bullet waits or has jumped.
typedef struct {
  double time; // with `target`, the last hit: only later ones remain
  Id target;
  Vec3 was;
  Past past;
  Stage stage;
  uint32_t events;
  uint32_t streak;             // hits in a row on this leg
  uint32_t agenda, agenda_end; // the hits listed ahead of it, if any
  uint32_t bullet;             // NONE once that is gone; the next free trip once this is free
} Trip;

typedef struct {
  double time;
  Id bullet;
  uint32_t trip;
} Ticket;

// The latest pose, and what this step and the last saw. Each holds from a step on.
enum { POSE_HISTORY = 3 };

typedef struct {
  Shape shape;
  uint32_t layers;
  DataSlot data;
  bool gone, stretched; // a stretched leaf covers both this step's pose and the latest
  int64_t from_step[POSE_HISTORY];
  Pose poses[POSE_HISTORY];
} Target;

// A target as the grid sees it: a sphere that holds it, and one that it held now and last step.
typedef struct {
  Vec3 center;
  double outer, inner;
} Blip;

typedef struct {
  double cells_per_unit;
  uint64_t mask, shift; // of this axis' part of a cell's index
} GridAxis;

// It repeats along each axis, so it needs no bounds.
typedef struct {
  GridAxis axes[3];
  double reach;
  uint64_t last_cell; // always counts as crowded
  bool laid;          // for this step, and with the targets' present indices
} Grid;

enum { CELL_SLOTS = 8 };

typedef struct {
  uint32_t targets[CELL_SLOTS];
} Cell;

typedef struct {
  float position[3], velocity[3], kind, age;
} Packed;

typedef struct {
  EventType type;
  EndReason reason;
  Id bullet, target;
  Id wall; // the key it was added with
  uint32_t kind;
  DataSlot data, target_data;
  double time;
  Vec3 position, velocity, normal;
} Event;

typedef enum { NO_EVENT, EVENT_READY, EVENT_CLAIMED } EventState;

// Each store is one block of memory that the binding owns, cut into the arrays below.
typedef enum {
  BULLETS,
  TARGETS,
  KINDS,
  PLANES,
  OBSTACLES,
  TRIPS,
  AGENDA,
  // The rest are scratch, and are never copied.
  GRID,
  FOUND,
  PACKED,
  STORE_COUNT
} Store;

typedef struct {
  int32_t engine_object;
  double time, step_start;
  int64_t step; // how many have begun
  Id next_id, next_wall_key;
  Vec3 free_axes, flat_position; // 1 and 0 on a free axis, 0 and min on a flat one

  uint32_t used[STORE_COUNT], capacity[STORE_COUNT];

  // Bullets and targets lie in order of id. One that is gone keeps its place until a compaction.
  Leg *legs;
  double *due, *born;
  Id *bullet_ids;
  Ledger *ledgers;
  uint32_t bullet_count, scripted_count;
  uint32_t departed; // bullets with data that ended unannounced

  Target *targets;
  Id *target_ids;
  Blip *blips;
  Tree target_tree;
  uint32_t target_count;
  bool any_stretched;

  Kind *kinds;
  Plane *planes;
  Obstacle *obstacles;
  Id *plane_keys, *obstacle_keys;
  Tree obstacle_tree;

  Trip *trips;
  Ticket *queue; // a heap, earliest first
  uint32_t trip_count, free_trip, queue_length;

  Found *agenda;
  uint32_t agenda_limit;

  DataSlot data_slots, free_data; // how many there have been, and the first that is free

  Event event;
  EventState event_state;
  uint32_t event_trip;
  int64_t event_serial;

  Grid grid;
  Cell *cells;
  uint8_t *cell_counts;
  Found *found;
  Packed *packed;
} Arena;

INLINE Vec3 flat_vector(const Arena *arena, Vec3 v) {
  return vec3_add(vec3_scale(v, arena->free_axes), VEC3_ZERO); // the sum turns -0 into 0
}

INLINE Vec3 flat_point(const Arena *arena, Vec3 p) {
  return vec3_add(vec3_scale(p, arena->free_axes), arena->flat_position);
}

#endif
