// A timed curve that never changes. It is one block of memory, which the caller provides.
#ifndef RICOCHET_PATH_H
#define RICOCHET_PATH_H

#include "bezier.h"
#include "box.h"

#define MAX_PATH_POINTS 65536
#define SHORTEST_PATH_SECONDS 1e-6

typedef enum { PATH_BEZIER, PATH_LINE, PATH_THROUGH, PATH_FORMS } PathForm;

// What one constructor was given. A joined path has several.
typedef struct {
  double seconds;
  uint32_t point_count;
  PathForm form;
} PathSection;

typedef struct {
  const PathSection *sections;
  const Vec3 *points; // of each section in turn
  uint32_t section_count, point_count;
} PathRecipe;

// One Bezier curve of a path. Times are seconds along the path.
typedef struct {
  double begin, end, pace; // pace is 1 / (end - begin)
  uint32_t point_count;
  Trajectory cubic;                // over its parameter, if it has at most four points
  Vec3 top_acceleration, top_jerk; // the greatest size along each axis
  Vec3 heading;                    // which way it faces if it stands still
  const Vec3 *points;
} PathPiece;

typedef struct {
  PathRecipe recipe;
  uint32_t piece_count;
  double duration, top_speed;
  Box bounds;
  double scale;  // of its coordinates
  uint64_t hash; // of the recipe
} Path;

// They follow it in memory, so that both can be fetched at once.
INLINE const PathPiece *path_pieces(const Path *path) { return (const PathPiece *)(path + 1); }

// The first section that does not begin where the one before it ends, or 0.
INTERNAL uint32_t path_first_gap(const PathRecipe *recipe);

INTERNAL size_t path_bytes(const PathRecipe *recipe);
INTERNAL const Path *path_build(void *block, const PathRecipe *recipe);

INTERNAL double path_length(const Path *path);

// The piece that holds a time, or the nearest one.
INLINE const PathPiece *path_piece(const Path *path, double time) {
  const PathPiece *first = path_pieces(path);
  for (uint32_t count = path->piece_count; count > 1; count -= count / 2)
    first += first[count / 2].begin <= time ? count / 2 : 0;
  return first;
}

// The time is clamped to the piece.
INLINE CurvePoint piece_at(const PathPiece *piece, double time) {
  double t = time >= piece->end ? 1 : clamp01((time - piece->begin) * piece->pace);
  CurvePoint point = bezier_at(piece->points, piece->point_count, t);
  point.velocity = vec3_mul(point.velocity, piece->pace);
  point.acceleration = vec3_mul(point.acceleration, piece->pace * piece->pace);
  return point;
}

INLINE CurvePoint path_at_time(const Path *path, double time) {
  return piece_at(path_piece(path, time), time);
}

// Which way a piece points where its velocity is zero.
INTERNAL Vec3 piece_heading(const PathPiece *piece, double time);

#endif
