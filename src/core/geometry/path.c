#include "path.h"

#include "../math/hash.h"
#include "../platform/assertions.h"
#include "spline.h"
#include "tolerance.h"

// A piece that takes a smaller share of its section's time is dropped: the clock could not see it.
#define LEAST_SHARE 1e-13

// A path is cut twice: first with nowhere to write, to count.
typedef struct {
  PathPiece *pieces;
  Vec3 *points;
  uint32_t piece_count, point_count;
  double length; // of the section so far
} Cutter;

// Until its section is timed, a piece ends at a length.
static void add_piece(void *context, const Vec3 *points, uint32_t count, double length) {
  Cutter *cutter = (Cutter *)context;
  if (length <= 0) return;
  cutter->length += length;
  if (cutter->pieces) {
    PathPiece *piece = &cutter->pieces[cutter->piece_count];
    piece->end = cutter->length;
    piece->points =
        (Vec3 *)memcpy(cutter->points + cutter->point_count, points, count * sizeof *points);
    piece->point_count = count;
  }
  cutter->piece_count++;
  cutter->point_count += count;
}

static void cut_section(Cutter *cutter, const PathSection *section, const Vec3 *points) {
  cutter->length = 0;
  if (section->form == PATH_BEZIER) add_piece(cutter, points, section->point_count, 1);
  if (section->form == PATH_THROUGH) spline_cut(points, section->point_count, add_piece, cutter);
  for (uint32_t i = 0; section->form == PATH_LINE && i + 1 < section->point_count; i++)
    add_piece(cutter, points + i, 2, vec3_distance(points[i], points[i + 1]));
  Vec3 pause[2];
  pause[0] = pause[1] = points[0];
  if (cutter->length == 0) add_piece(cutter, pause, 2, 1);
}

// Shares out the seconds among the pieces from `first` on.
static void time_section(Cutter *cutter, uint32_t first, double begin, double seconds) {
  uint32_t kept = first;
  double time = begin;
  for (uint32_t i = first; i < cutter->piece_count; i++) {
    PathPiece piece = cutter->pieces[i];
    piece.begin = time;
    piece.end = begin + seconds * (piece.end / cutter->length);
    if (piece.end - time <= LEAST_SHARE * seconds) continue;
    time = piece.end;
    piece.pace = 1 / (piece.end - piece.begin);
    cutter->pieces[kept++] = piece;
  }
  cutter->piece_count = kept;
  if (kept > 0) cutter->pieces[kept - 1].end = begin + seconds;
}

static Cutter cut_path(const PathRecipe *recipe, PathPiece *pieces, Vec3 *points) {
  Cutter cutter = {pieces, points, 0, 0, 0};
  const Vec3 *given = recipe->points;
  double time = 0;
  for (uint32_t i = 0; i < recipe->section_count; i++) {
    const PathSection *section = &recipe->sections[i];
    uint32_t first = cutter.piece_count;
    cut_section(&cutter, section, given);
    if (pieces) time_section(&cutter, first, time, section->seconds);
    given += section->point_count;
    time += section->seconds;
  }
  return cutter;
}

// The way in which the piece leaves its start, or reaches its end. Zero for a pause.
static Vec3 end_direction(const PathPiece *piece, bool at_start) {
  const Vec3 *points = piece->points;
  for (uint32_t i = 1, last = piece->point_count - 1; i <= last; i++) {
    Vec3 way = at_start ? vec3_sub(points[i], points[0]) : vec3_sub(points[last], points[last - i]);
    if (!vec3_is_zero(way)) return way;
  }
  return VEC3_ZERO;
}

Vec3 piece_heading(const PathPiece *piece, double time) {
  Vec3 way = end_direction(piece, time <= piece->begin);
  return vec3_is_zero(way) ? piece->heading : way;
}

// A pause faces the way that the path came, or else the way that it will go.
static void measure_pieces(Path *path, PathPiece *pieces) {
  Vec3 heading = VEC3_ZERO;
  for (uint32_t i = 0; i < path->piece_count && vec3_is_zero(heading); i++)
    heading = end_direction(&pieces[i], true);
  for (PathPiece *piece = pieces; piece < pieces + path->piece_count; piece++) {
    const Vec3 *points = piece->points;
    uint32_t count = piece->point_count;
    double pace = piece->pace;
    piece->cubic =
        count <= 4 ? bezier_trajectory(points, count) : straight_trajectory(VEC3_ZERO, VEC3_ZERO);
    piece->heading = heading;
    heading = piece_heading(piece, piece->end);
    piece->top_acceleration = vec3_mul(bezier_derivative_bound(points, count, 2), pace * pace);
    piece->top_jerk = vec3_mul(bezier_derivative_bound(points, count, 3), pace * pace * pace);
    path->top_speed =
        greater(path->top_speed, vec3_length(bezier_derivative_bound(points, count, 1)) * pace);
    for (uint32_t i = 0; i < count; i++)
      path->bounds = box_union(path->bounds, (Box){points[i], points[i]});
  }
}

static uint64_t hash_recipe(const PathRecipe *recipe) {
  uint64_t hash = hash_numbers(HASH_SEED, &recipe->points->x, 3 * (size_t)recipe->point_count);
  for (const PathSection *s = recipe->sections; s < recipe->sections + recipe->section_count; s++)
    hash = hash_word(hash_numbers(hash, &s->seconds, 1), (uint64_t)s->form << 32 | s->point_count);
  return hash;
}

uint32_t path_first_gap(const PathRecipe *recipe) {
  double scale = 0;
  for (uint32_t i = 0; i < recipe->point_count; i++)
    scale = greater(scale, vec3_extent(recipe->points[i]));
  const Vec3 *first = recipe->points;
  for (uint32_t i = 1; i < recipe->section_count; i++) {
    first += recipe->sections[i - 1].point_count;
    if (vec3_distance(first[-1], first[0]) > float_noise(scale)) return i;
  }
  return 0;
}

size_t path_bytes(const PathRecipe *recipe) {
  Cutter counted = cut_path(recipe, NULL, NULL);
  return sizeof(Path) + recipe->section_count * sizeof(PathSection) +
         ((size_t)recipe->point_count + counted.point_count) * sizeof(Vec3) +
         counted.piece_count * sizeof(PathPiece);
}

const Path *path_build(void *block, const PathRecipe *recipe) {
  Path *path = (Path *)block;
  PathPiece *pieces = (PathPiece *)(path + 1);
  PathSection *sections = (PathSection *)(pieces + cut_path(recipe, NULL, NULL).piece_count);
  Vec3 *given = (Vec3 *)(sections + recipe->section_count), *controls = given + recipe->point_count;
  memcpy(sections, recipe->sections, recipe->section_count * sizeof *sections);
  memcpy(given, recipe->points, recipe->point_count * sizeof *given);
  path->recipe = (PathRecipe){sections, given, recipe->section_count, recipe->point_count};
  path->piece_count = cut_path(recipe, pieces, controls).piece_count;
  ASSERT(path->piece_count > 0);
  path->duration = pieces[path->piece_count - 1].end;
  path->top_speed = 0;
  path->bounds = box_empty();
  path->hash = hash_recipe(recipe);
  measure_pieces(path, pieces);
  path->scale = box_scale(path->bounds);
  return path;
}

double path_length(const Path *path) {
  double length = 0;
  for (const PathPiece *piece = path_pieces(path); piece < path_pieces(path) + path->piece_count;
       piece++) {
    const Vec3 *points = piece->points;
    // Most pieces of a long path are a spline's, whose speed is even. A lone curve may have a cusp.
    int cuts = path->piece_count > 1024 ? 4 : 64;
    if (piece->point_count == 2)
      length += vec3_distance(points[0], points[1]);
    else
      for (int i = 0; i < cuts; i++)
        length += bezier_length(points, piece->point_count, (double)i / cuts, (i + 1.0) / cuts);
  }
  return length;
}
