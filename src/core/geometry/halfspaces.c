// The nearest allowed vector lies on at most three of the surfaces, so every choice is tried.
#include "halfspaces.h"

#include "../platform/assertions.h"

// Surfaces whose normals span less volume are parallel, as far as floats can tell.
#define LEAST_DETERMINANT 1e-12

// Solves for how far each chosen surface must push. False if one would have to pull.
static bool push_onto(const Halfspace *const chosen[3], int count, Vec3 wanted, Projection *out) {
  double rows[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, lack[3] = {0, 0, 0};
  for (int i = 0; i < count; i++) {
    lack[i] = chosen[i]->least - vec3_dot(chosen[i]->normal, wanted);
    for (int k = 0; k < count; k++) rows[i][k] = vec3_dot(chosen[i]->normal, chosen[k]->normal);
  }
  Vec3 columns[3], lacks = {lack[0], lack[1], lack[2]};
  for (int i = 0; i < 3; i++) columns[i] = (Vec3){rows[0][i], rows[1][i], rows[2][i]};
  double determinant = vec3_dot(columns[0], vec3_cross(columns[1], columns[2]));
  if (determinant < LEAST_DETERMINANT) return false;
  *out = (Projection){wanted, 0};
  for (int i = 0; i < count; i++) {
    double push =
        vec3_dot(lacks, vec3_cross(columns[(i + 1) % 3], columns[(i + 2) % 3])) / determinant;
    if (push < 0) return false;
    out->allowed = vec3_add_scaled(out->allowed, chosen[i]->normal, push);
    out->push += push;
  }
  return true;
}

static bool allows(const Halfspace *halfspaces, uint32_t count, Vec3 wanted, const Projection *p) {
  double slack = 64 * DBL_EPSILON * (vec3_extent(wanted) + p->push);
  for (uint32_t i = 0; i < count; i++)
    if (vec3_dot(halfspaces[i].normal, p->allowed) < halfspaces[i].least - slack) return false;
  return true;
}

bool project_on_halfspaces(const Halfspace *halfspaces, uint32_t count, Vec3 wanted,
                           Projection *out) {
  ASSERT(count <= MAX_HALFSPACES);
  for (uint32_t choice = 0; choice < 1U << count; choice++) {
    const Halfspace *chosen[3];
    int size = 0;
    uint32_t bits = choice;
    for (; bits && size < 3; bits &= bits - 1) chosen[size++] = &halfspaces[lowest_bit(bits)];
    if (!bits && push_onto(chosen, size, wanted, out) && allows(halfspaces, count, wanted, out))
      return true;
  }
  *out = (Projection){wanted, 0};
  return false;
}
