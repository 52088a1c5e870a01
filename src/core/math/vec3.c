#include "vec3.h"

Vec3 vec3_project(Vec3 v, Vec3 onto) {
  onto = vec3_moderate(onto);
  return vec3_is_zero(onto) ? VEC3_ZERO : vec3_mul(onto, vec3_dot(v, onto) / vec3_square(onto));
}

Vec3 vec3_project_on_plane(Vec3 v, Vec3 normal) { return vec3_sub(v, vec3_project(v, normal)); }

Vec3 vec3_clamp_length(Vec3 v, double limit) {
  return vec3_square(v) > limit * limit ? vec3_mul(vec3_direction(v), limit) : v;
}

Vec3 vec3_move_towards(Vec3 from, Vec3 to, double step) {
  Vec3 way = vec3_sub(to, from);
  if (step >= 0 && vec3_square(way) <= step * step) return to;
  return vec3_add_scaled(from, vec3_direction(way), step);
}

double vec3_lambert(Vec3 normal, Vec3 to_light) {
  return clamp01(vec3_dot(vec3_direction(normal), vec3_direction(to_light)));
}

Vec3 vec3_smooth_damp(Vec3 from, Vec3 to, Vec3 *velocity, double smooth_time, double max_speed,
                      double dt) {
  smooth_time = greater(smooth_time, 1e-4);
  double stiffness = 2 / smooth_time, x = stiffness * dt;
  double decay = 1 / (1 + x * (1 + x * (0.48 + x * 0.235))); // Unity's stand-in for exp(-x)
  Vec3 stretch = vec3_clamp_length(vec3_sub(from, to), max_speed * smooth_time);
  Vec3 drift = vec3_mul(vec3_add_scaled(*velocity, stretch, stiffness), dt);
  Vec3 next = vec3_add_scaled(vec3_sub(from, stretch), vec3_add(stretch, drift), decay);
  bool overshot = vec3_dot(vec3_sub(to, from), vec3_sub(next, to)) > 0;
  *velocity = overshot ? VEC3_ZERO : vec3_mul(vec3_add_scaled(*velocity, drift, -stiffness), decay);
  return overshot ? to : next;
}
