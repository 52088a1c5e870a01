// What a step keeps as it goes. All of it is a cache.
#ifndef RICOCHET_STEPPER_H
#define RICOCHET_STEPPER_H

#include "../../geometry/grid.h"
#include "agenda.h"
#include "outcome.h"
#include "queue.h"

typedef struct {
  uint32_t bullet, next;
} GridEntry;

// The bullets by where they are until the end of the segment. One may be listed more than once.
typedef struct {
  GridEntry *entries;
  uint32_t *heads; // by cell, and then one more for the bullets that reach too far for any
  uint32_t used;
  uint32_t scans; // of all the bullets, that it could have saved
  Grid grid;
  double reach;
  bool is_laid;
} BulletGrid;

// Where the middle of a bullet's way must be for it to meet a watched target, on the raster's axes.
typedef struct {
  double center[2], square_radius;
  double half_way[2], radius, core; // of the proxy itself. The core is 0 unless the arena is flat
  uint32_t slot;
} Disc;

// A disc that covers a cell, and the cell's next mark. Mark 0 is none.
typedef struct {
  uint32_t disc, next;
} Mark;

// See raster.h.
typedef struct {
  uint32_t *cells; // each one's first mark
  Mark *marks;
  Disc *discs;
  Grid grid;
  double reach;                // of a bullet from the middle of its way
  double middle, half_seconds; // of the segment
  double safe_square_speed;    // no bullet that is this slow goes beyond that reach
  bool is_painted;
} Raster;

enum { MOST_LOOKOUTS = 4 };

typedef struct {
  Vec3 center;
  double radius;
  uint32_t slot;
} Watched;

// See lookout.h.
typedef struct {
  Watched targets[MOST_LOOKOUTS];
  uint32_t count;
  float needed;          // a greater clearance lasts to the end of the segment
  double reading, speed; // of the odometer, at the start of the segment
  double last_reading;   // at its end
  double until;
} Lookout;

// Events that handlers make within a moment of each other, so that an endless chain can be stopped.
typedef struct {
  double since;
  Id first_id;
  uint32_t events;
} Chain;

// How far the work of a step has got. A step is done in segments, none of which
// passes the index's horizon.
typedef struct {
  double segment_end;
  double planned_until; // the plans know of every still or moving target until then
  double late_from;     // no late bullet is further back
  bool has_had_change;  // of a target that does not glide, in this segment
  bool must_replan;     // every bullet
  bool watches_others;  // than gliding targets
  Queue queue;
  Agendas agendas;
  BulletGrid bullet_grid;
  Raster raster;
  Lookout lookout;
  Chain chain;
  // The event that arena_advance last gave: of a bullet, or else the arrival of `pending.slot`.
  uint32_t pending_bullet;
  Outcome pending;
} Stepper;

#endif
