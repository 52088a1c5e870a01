#include "spline.h"

#include "tolerance.h"

// How far a piece's speed may be from constant, and its middle from the curve, as shares of the
// speed and of the distance between the two given points.
#define SPEED_ERROR 0.004
#define SHAPE_ERROR 0.001

// Only a cusp is halved this often. What is left of it is a straight piece.
enum { MOST_HALVINGS = 9 };

typedef struct {
  Vec3 controls[4];
  PieceVisitor *visit;
  void *context;
} Span;

static bool is_faithful(const Span *span, const Vec3 piece[4], double middle, double length) {
  for (int eighths = 1; eighths < 8; eighths++)
    if (fabs(vec3_length(bezier_at(piece, 4, eighths / 8.0).velocity) - length) >
        SPEED_ERROR * length)
      return false;
  CurvePoint wanted = bezier_at(span->controls, 4, middle);
  Vec3 off = vec3_sub(bezier_at(piece, 4, 0.5).position, wanted.position);
  return vec3_length(vec3_project_on_plane(off, wanted.velocity)) <=
         SHAPE_ERROR * vec3_distance(span->controls[0], span->controls[3]);
}

// A cubic whose tangents are as long as itself has nearly constant speed, if it does not turn much.
// NOLINTNEXTLINE(misc-no-recursion)
static void cut_span(const Span *span, double from, double to, int halvings) {
  CurvePoint first = bezier_at(span->controls, 4, from), last = bezier_at(span->controls, 4, to);
  double length = bezier_length(span->controls, 4, from, to), middle = (from + to) / 2;
  Vec3 piece[4];
  piece[0] = first.position;
  piece[1] = vec3_add_scaled(first.position, vec3_direction(first.velocity), length / 3);
  piece[2] = vec3_add_scaled(last.position, vec3_direction(last.velocity), -length / 3);
  piece[3] = last.position;
  bool is_tiny = length <= 128 * contact_skin(vec3_extent(first.position)); // for its coordinates
  if (!is_tiny && is_faithful(span, piece, middle, length)) {
    span->visit(span->context, piece, 4, length);
  } else if (is_tiny || halvings == MOST_HALVINGS) {
    piece[1] = last.position;
    span->visit(span->context, piece, 2, vec3_distance(piece[0], piece[1]));
  } else {
    cut_span(span, from, middle, halvings + 1);
    cut_span(span, middle, to, halvings + 1);
  }
}

// The control point beside `at`, on the way from `before` to `after`.
static Vec3 control_beside(Vec3 before, Vec3 at, Vec3 after) {
  Vec3 in = vec3_sub(at, before), out = vec3_sub(after, at);
  double early = sqrt(vec3_length(in)), late = sqrt(vec3_length(out));
  Vec3 tangent = vec3_add_scaled(vec3_mul(in, late * late / early), out, early);
  return vec3_add_scaled(at, tangent, 1 / (3 * (early + late)));
}

// The next index, going by `step`, whose point is not a repeat of the one at `index`; or `end`.
static int64_t next_distinct(const Vec3 *points, int64_t index, int step, int64_t end,
                             double noise) {
  int64_t next = index + step;
  while (next != end && vec3_distance(points[next], points[index]) <= noise) next += step;
  return next;
}

void spline_cut(const Vec3 *points, uint32_t count, PieceVisitor *visit, void *context) {
  double scale = 0;
  for (uint32_t i = 0; i < count; i++) scale = greater(scale, vec3_extent(points[i]));
  double noise = contact_skin(scale);
  int64_t second = next_distinct(points, 0, 1, count, noise);
  int64_t last_but_one = next_distinct(points, count - 1, -1, -1, noise);
  if (second == count || last_but_one < 0) return;
  double gap = vec3_distance(points[0], points[count - 1]);
  bool closed =
      gap <= lesser(float_noise(scale), WIDEST_SEAM * vec3_distance(points[0], points[second]));

  // An open end carries straight on.
  Vec3 from = points[0],
       before = closed ? points[last_but_one] : vec3_lerp(points[second], from, 2);
  if (vec3_distance(before, from) <= noise) before = vec3_lerp(points[second], from, 2);
  for (int64_t index = second; index < count;) {
    Vec3 to = points[index];
    index = next_distinct(points, index, 1, count, noise);
    Vec3 after = index < count ? points[index] : closed ? points[second] : vec3_lerp(from, to, 2);
    if (vec3_distance(after, to) <= noise) after = vec3_lerp(from, to, 2);
    Span span = {{from, control_beside(before, from, to), control_beside(after, to, from), to},
                 visit,
                 context};
    cut_span(&span, 0, 1, 0);
    before = from;
    from = to;
  }
}
