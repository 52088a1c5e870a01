// The functions of Vector3 and Vector2.
#include "class.h"
#include "../module.h"

// Defines a function of two vectors from its formula.
#define PAIR_TO_NUMBER(name, formula)                                                              \
  FOR_VECTORS(name) {                                                                              \
    Pair v = check_pair(L, 1, type);                                                               \
    return push_number(L, formula(v.a, v.b));                                                      \
  }
#define PAIR_TO_VECTOR(name, formula)                                                              \
  FOR_VECTORS(name) {                                                                              \
    Pair v = check_pair(L, 1, type);                                                               \
    return push_vector(L, formula(v.a, v.b), type);                                                \
  }

PAIR_TO_NUMBER(vector_angle, vec3_angle)
PAIR_TO_NUMBER(vector_distance, vec3_distance)
PAIR_TO_NUMBER(vector_dot, vec3_dot)
PAIR_TO_NUMBER(vector_lambert, vec3_lambert)
PAIR_TO_VECTOR(vector_max, vec3_max)
PAIR_TO_VECTOR(vector_min, vec3_min)
PAIR_TO_VECTOR(vector_reflect, vec3_reflect)
PAIR_TO_VECTOR(vector_scale, vec3_scale)

FOR_VECTORS(vector_magnitude) { return push_number(L, vec3_length(check_vector(L, 1, type))); }

FOR_VECTORS(vector_sqr_magnitude) { return push_number(L, vec3_square(check_vector(L, 1, type))); }

FOR_VECTORS(vector_normalize) {
  return push_vector(L, vec3_normalize(check_vector(L, 1, type)), type);
}

FOR_VECTORS(vector_clamp_magnitude) {
  Vec3 v = check_vector(L, 1, type);
  return push_vector(L, vec3_clamp_length(v, check_number(L, 2)), type);
}

FOR_VECTORS(vector_signed_angle) {
  Pair v = check_pair(L, 1, type);
  Vec3 axis = type == VECTOR2 ? VEC3_FORWARD : check_vector(L, 3, type);
  return push_number(L, vec3_signed_angle(v.a, v.b, axis));
}

FOR_VECTORS(vector_lerp) {
  Pair v = check_pair(L, 1, type);
  return push_vector(L, vec3_lerp(v.a, v.b, clamp01(check_number(L, 3))), type);
}

FOR_VECTORS(vector_lerp_unclamped) {
  Pair v = check_pair(L, 1, type);
  return push_vector(L, vec3_lerp(v.a, v.b, check_number(L, 3)), type);
}

FOR_VECTORS(vector_move_towards) {
  Pair v = check_pair(L, 1, type);
  return push_vector(L, vec3_move_towards(v.a, v.b, check_number(L, 3)), type);
}

FOR_VECTORS(vector_bounce) {
  Pair v = check_pair(L, 1, type);
  double bounciness = opt_number(L, 3, 1);
  if (vec3_is_zero(v.b)) refuse(L, argument(2), "nonzero normal expected, got zero");
  if (!(bounciness >= 0 && bounciness <= 1))
    refuse(L, argument(3), "bounciness from 0 to 1 expected, got %s", number_text(L, bounciness));
  return push_vector(L, vec3_bounce(v.a, vec3_direction(v.b), bounciness), type);
}

static double global_delta_time(lua_State *L, int arg) {
  (void)lua_getglobal(L, "Time");
  if (!is_indexable(L, -1) || lua_getfield(L, -1, "deltaTime") != LUA_TNUMBER)
    refuse(L, argument(arg), "deltaTime expected, since there is no global Time.deltaTime");
  return lua_tonumber(L, -1);
}

Vec3 smooth_damp_with_arguments(lua_State *L, Vec3 from, Vec3 to, Vec3 *velocity) {
  double smooth_time = check_number(L, 4), max_speed = opt_number(L, 5, INFINITY);
  double dt = is_absent(L, 6) ? global_delta_time(L, 6) : check_number(L, 6);
  return vec3_smooth_damp(from, to, velocity, smooth_time, max_speed, dt);
}

FOR_VECTORS(vector_smooth_damp) {
  Pair v = check_pair(L, 1, type);
  Vec3 velocity = check_vector(L, 3, type);
  push_vector(L, smooth_damp_with_arguments(L, v.a, v.b, &velocity), type);
  return 1 + push_vector(L, velocity, type);
}

static int vector2_perpendicular(lua_State *L) {
  return push_vector(L, vec3_perpendicular_xy(check_vector(L, 1, VECTOR2)), VECTOR2);
}

static int vector3_cross(lua_State *L) {
  Pair v = check_pair(L, 1, VECTOR3);
  return push_vector(L, vec3_cross(v.a, v.b), VECTOR3);
}

static int vector3_project(lua_State *L) {
  Pair v = check_pair(L, 1, VECTOR3);
  return push_vector(L, vec3_project(v.a, v.b), VECTOR3);
}

static int vector3_project_on_plane(lua_State *L) {
  Pair v = check_pair(L, 1, VECTOR3);
  return push_vector(L, vec3_project_on_plane(v.a, v.b), VECTOR3);
}

static int vector3_slerp(lua_State *L) {
  Pair v = check_pair(L, 1, VECTOR3);
  return push_vector(L, vec3_slerp(v.a, v.b, clamp01(check_number(L, 3))), VECTOR3);
}

static int vector3_slerp_unclamped(lua_State *L) {
  Pair v = check_pair(L, 1, VECTOR3);
  return push_vector(L, vec3_slerp(v.a, v.b, check_number(L, 3)), VECTOR3);
}

static int vector3_rotate_towards(lua_State *L) {
  Pair v = check_pair(L, 1, VECTOR3);
  double degrees = check_number(L, 3) * DEGREES_PER_RADIAN;
  return push_vector(L, vec3_rotate_towards(v.a, v.b, degrees, check_number(L, 4)), VECTOR3);
}

static int vector3_orthonormalize(lua_State *L) {
  int count = is_absent(L, 3) ? 2 : 3;
  Vec3 basis[3] = {VEC3_ZERO, VEC3_ZERO, VEC3_ZERO};
  for (int i = 0; i < count; i++) basis[i] = check_vector(L, i + 1, VECTOR3);
  vec3_orthonormalize(basis);
  for (int i = 0; i < count; i++) store_vector(L, i + 1, basis[i]);
  lua_settop(L, count);
  return count;
}

// An in-place method reads its receiver last: reading a table can run a script that changes it.
#define IN_PLACE_METHOD(name, new_value)                                                           \
  FOR_VECTORS(name) {                                                                              \
    const void *metatable = metatable_of(L, type);                                                 \
    Value *receiver = check_receiver(L, type, metatable);                                          \
    Vec3 other = read_operand(L, 2, type, metatable).v, self = vector_read(receiver, type);        \
    (void)self;                                                                                    \
    vector_write(receiver, new_value, type);                                                       \
    return push_self(L);                                                                           \
  }

IN_PLACE_METHOD(vector_add, vec3_add(self, other))
IN_PLACE_METHOD(vector_add_scaled, vec3_add_scaled(self, other, check_number(L, 3)))
IN_PLACE_METHOD(vector_copy, other)
IN_PLACE_METHOD(vector_set_reflect, vec3_reflect(self, other))
IN_PLACE_METHOD(vector_sub, vec3_sub(self, other))

FOR_VECTORS(vector_div) {
  Value *self = check_self(L, type);
  vector_write(self, vec3_div(vector_read(self, type), check_number(L, 2)), type);
  return push_self(L);
}

FOR_VECTORS(vector_mul) {
  Value *self = check_self(L, type);
  int is_number;
  double factor = lua_tonumberx(L, 2, &is_number);
  if (is_number) {
    vector_write(self, vec3_mul(vector_read(self, type), factor), type);
  } else {
    if (is_absent(L, 2) || !is_indexable(L, 2))
      refuse_type(L, 2, argument(2), "number or Quaternion");
    Quat rotation = check_quat(L, 2);
    vector_write(self, quat_rotate(rotation, vector_read(self, type)), type);
  }
  return push_self(L);
}

FOR_VECTORS(vector_normalize_in_place) {
  Value *self = check_self(L, type);
  vector_write(self, vec3_normalize(vector_read(self, type)), type);
  return 0;
}

FOR_VECTORS(vector_set_normalize) { return vector_normalize_in_place(L, type) + push_self(L); }

FOR_VECTORS(vector_scale_in_place) {
  Value *self = check_self(L, type);
  Vec3 other = check_vector(L, 2, type);
  vector_write(self, vec3_scale(vector_read(self, type), other), type);
  return 0;
}

static const Member VECTOR_MEMBERS[] = {
    {IN_CLASS, "Angle", VECTORS(vector_angle)},
    {IN_CLASS, "Bounce", VECTORS(vector_bounce)},
    {IN_CLASS, "ClampMagnitude", VECTORS(vector_clamp_magnitude)},
    {IN_CLASS, "Distance", VECTORS(vector_distance)},
    {IN_CLASS, "Dot", VECTORS(vector_dot)},
    {IN_CLASS, "Lambert", VECTORS(vector_lambert)},
    {IN_CLASS, "Lerp", VECTORS(vector_lerp)},
    {IN_CLASS, "LerpUnclamped", VECTORS(vector_lerp_unclamped)},
    {IN_CLASS, "Magnitude", VECTORS(vector_magnitude)},
    {IN_CLASS, "Max", VECTORS(vector_max)},
    {IN_CLASS, "Min", VECTORS(vector_min)},
    {IN_CLASS, "MoveTowards", VECTORS(vector_move_towards)},
    {IN_CLASS, "Normalize", VECTORS(vector_normalize)},
    {IN_CLASS, "Reflect", VECTORS(vector_reflect)},
    {IN_CLASS, "Scale", VECTORS(vector_scale)},
    {IN_CLASS, "SignedAngle", VECTORS(vector_signed_angle)},
    {IN_CLASS, "SmoothDamp", VECTORS(vector_smooth_damp)},
    {IN_CLASS, "SqrMagnitude", VECTORS(vector_sqr_magnitude)},
    {IN_CLASS, "Perpendicular", {vector2_perpendicular}},
    {IN_CLASS, "Cross", {NULL, vector3_cross}},
    {IN_CLASS, "OrthoNormalize", {NULL, vector3_orthonormalize}},
    {IN_CLASS, "Project", {NULL, vector3_project}},
    {IN_CLASS, "ProjectOnPlane", {NULL, vector3_project_on_plane}},
    {IN_CLASS, "RotateTowards", {NULL, vector3_rotate_towards}},
    {IN_CLASS, "Slerp", {NULL, vector3_slerp}},
    {IN_CLASS, "SlerpUnclamped", {NULL, vector3_slerp_unclamped}},
    {IN_PLACE, "Add", VECTORS(vector_add)},
    {IN_PLACE, "AddScaled", VECTORS(vector_add_scaled)},
    {IN_PLACE, "Copy", VECTORS(vector_copy)},
    {IN_PLACE, "Div", VECTORS(vector_div)},
    {IN_PLACE, "Mul", VECTORS(vector_mul)},
    {IN_PLACE, "Normalize", VECTORS(vector_normalize_in_place)},
    {IN_PLACE, "Scale", VECTORS(vector_scale_in_place)},
    {IN_PLACE, "SetNormalize", VECTORS(vector_set_normalize)},
    {IN_PLACE, "SetReflect", VECTORS(vector_set_reflect)},
    {IN_PLACE, "Sub", VECTORS(vector_sub)},
    {IN_CLASS, NULL, {NULL}},
};

void open_vector(lua_State *L, ValueType type) { open_class(L, type, VECTOR_MEMBERS); }
