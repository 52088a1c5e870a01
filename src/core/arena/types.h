// What the arena and its callers say to each other. Times are seconds on the arena's clock.
#ifndef RICOCHET_TYPES_H
#define RICOCHET_TYPES_H

#include "../geometry/motion.h"

#define MAX_BULLETS 16777216
#define MAX_TARGETS 1048576
#define MAX_OBSTACLES 1048576
#define MAX_KINDS 65536
#define MAX_WALLS 4096

#define LONGEST_STEP 60
#define LONGEST_BACKLOG 3600 // of steps that wait for a handler
#define LATEST_SHOT 10

// Stronger forces, or quicker laps, would cut a second into so many pieces that a step could stall.
#define GREATEST_DRAG 1000
#define GREATEST_TURNING 36000
#define SHORTEST_LAP 0.01

// A count of bounces or hits that never runs out.
#define UNLIMITED UINT32_MAX

// Ids count up from 1, so that they stay exact as doubles. 0 is nobody. Walls have a count of their
// own.
typedef int64_t Id;

// Where the caller keeps a value of its own for the arena. 0 is none.
typedef uint32_t Ref;

// A kind has a handler for each but the last.
typedef enum {
  EVENT_BOUNCE,
  EVENT_HIT,
  EVENT_REST,
  EVENT_END,
  EVENT_TIMER,
  EVENT_ARRIVE
} EventType;
enum { KIND_HANDLERS = EVENT_ARRIVE };

typedef enum { END_HIT, END_BOUNCES, END_LIFETIME, END_REMOVED, END_CRUSHED } EndReason;

typedef struct {
  Vec3 gravity, angular_velocity;
  double radius, bounciness, lifetime, turn_rate;
  double acceleration, min_speed, max_speed, drag;
  double friction; // negative for none
  double timer;    // INFINITY for none
  uint32_t max_bounces, pierce, mask;
  uint32_t handlers; // a bit for each EventType
  const void *token; // the caller's name for it
} KindOptions;

// What a target refers to: the script's data or an obstacle's name, and the owners of its path and
// parts.
typedef enum { REF_DATA, REF_PATH, REF_PARTS, TARGET_REFS } TargetRef;

// How a target is to move.
typedef struct {
  Vec3 position; // with a path, an offset
  Vec3 velocity;
  const Path *path;
  Vec3 nose;    // zero if it does not turn
  double start; // NAN for now
  double rate;
  bool loops;
} Itinerary;

typedef struct {
  Itinerary itinerary;
  Quat rotation;
  Shape shape;
  uint32_t layers;
  bool is_solid, has_size;
  Ref refs[TARGET_REFS];
} TargetOptions;

// The wall, obstacle or target that a bullet or a ray has met.
typedef struct {
  Vec3 normal;   // zero if it has met nothing
  Id target;     // 0 for a wall or an obstacle
  Ref data;      // the target's, or else the wall's name
  uint32_t part; // from 1; 0 if the target has no parts
} Touched;

typedef struct {
  EventType type;
  EndReason reason;
  Id bullet;
  uint32_t kind;
  Ref data;
  double time;
  Vec3 position, velocity;
  Touched touched;
} Event;

// For renderers.
typedef struct {
  float position[3], velocity[3], kind, age;
} Packed;

#endif
