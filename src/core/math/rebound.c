#include "rebound.h"

Vec3 playfield_flatten(Vec3 plane_normal, Vec3 v) {
  return vec3_normalize(vec3_project_on_plane(vec3_direction(v), plane_normal));
}

TiltedWall tilted_wall(const Playfield *field, Vec3 normal, Vec3 tilt) {
  Vec3 tangent = vec3_cross(field->plane_normal, normal);
  // A square hit shifts the bullet along the tangent: make that the positive way of its axis.
  if (vec3_greatest(tangent) < vec3_extent(tangent)) tangent = vec3_negate(tangent);
  double facing = vec3_dot(normal, field->nose);
  Vec3 tilted = vec3_add(normal, tilt);
  return (TiltedWall){normal, tilted, vec3_direction(tilted), tangent, facing * facing >= 0.5};
}

bool rebound(const Playfield *field, const TiltedWall *wall, Vec3 direction, double bullet_length,
             Rebound *out) {
  direction = vec3_moderate(direction);
  if (vec3_dot(direction, wall->normal) >= 0) return false;
  Vec3 away = vec3_reflect(direction, wall->tilted);
  bool keeps_tilt = vec3_dot(away, wall->normal) > 0; // or it would send a grazing bullet on out
  if (!keeps_tilt) away = vec3_reflect(direction, wall->normal);
  out->normal = keeps_tilt ? wall->tilted : wall->normal;
  // Not from the unit vector, so that the two square roots can be taken at once.
  Vec3 level = vec3_add_scaled(away, field->plane_normal, -vec3_dot(away, field->plane_normal));
  out->rotation = quat_from_to(field->nose, level, field->plane_normal);
  double speed = vec3_length(away);
  out->direction = vec3_div(level, speed);
  double shift =
      bullet_length * vec3_dot(away, keeps_tilt ? wall->tilted_unit : wall->normal) / speed;
  out->shift = vec3_mul(wall->tangent, vec3_dot(away, wall->tangent) >= 0 ? shift : -shift);
  return true;
}
